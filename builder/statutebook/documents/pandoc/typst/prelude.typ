// Every file begins with the first half of this, and the main file with all of it. reading.py reads the marks.
#let our-mark(..parts) = "\u{fdd0}" + parts.pos().map(part => str(part).replace(" ", "\u{fdd7}")).join("\u{fdd8}") + "\u{fdd1}";
#let our-pattern(numbering) = if numbering == none { "" } else if type(numbering) == type("") { numbering } else { "?" };
#let our-field(it, name) = it.fields().at(name, default: none);
#let counter(key) = {
  let name = if type(key) == type("") { key } else if key == heading { "heading" } else if type(key) == label { repr(key) } else { "?" };
  (
    step: (level: 1) => our-mark("step", name, level),
    update: value => if type(value) == type(1) { our-mark("update", name, value) } else { our-mark("update", name, "?") },
    display: (..given) => our-mark("display", name, our-pattern(given.pos().at(0, default: none))),
  )
};
// Pandoc evaluates a template's body before the template, so the template's settings are reported instead.
#let our-default(kind) = (..given) => if "numbering" in given.named() {
  our-mark("default " + kind, our-pattern(given.named().numbering), repr(given.named().at("full", default: none)))
};
#let our-today(..given) = {
  let unknown(..given) = our-mark("today");
  (display: unknown, year: unknown, month: unknown, day: unknown)
};
#let outline(..given) = none;
#let bibliography(..given) = none;
#let oklch(..given) = black;
#let oklab(..given) = black;
// The main file.
#show heading: it => [#our-mark("heading", if it.fields().at("numbering", default: 0) == none { "none" } else { our-pattern(our-field(it, "numbering")) })#it];
#show enum: it => [#our-mark("enum", our-pattern(our-field(it, "numbering")), repr(our-field(it, "full")))#it];
#show strike: it => [#our-mark("strike", 1)#it.body#our-mark("strike", -1)];
#show hide: it => footnote[#our-mark("hide") #it.body];
#show page: it => block(it.body);
#show move: it => it.body;
#show scale: it => it.body;
#show overline: it => it.body;
#show repeat: it => [ ];
#show v: none;
#show colbreak: none;
#show metadata: none;
