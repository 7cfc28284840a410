"""Seeded pages of wikitext, tidy and untidy, and the other pages that they call for."""

import random

OTHER_PAGES = {
    "Template:Echo": "{{{1}}}",
    "Template:Pair": "<noinclude>SECRET usage</noinclude>{{{left|none}}} and {{{2|{{{1|}}}}}}<includeonly>!</includeonly>",
    "Template:Only": "SECRET <onlyinclude>first {{{1|}}}</onlyinclude> SECRET <onlyinclude> second</onlyinclude>",
    "Template:Alias": "#REDIRECT [[Template:Pair]]",
    "Template:Clause": "# {{{1}}}<!-- SECRET -->",
    "Template:Veil": '<span style="display:none">{{{1}}}</span>',
    "Template:Open": '<div class="box">',
    "Template:Shut": "</div>",
    "Template:Row": "|-\n| {{{1}}} || {{#if:{{{2|}}}|{{{2}}}|free}}",
    "Template:Choice": "{{#switch:{{{1|}}}|tea|cup=drink|1=one|#default=other|pot=}}",
    "Template:Entry": "=== {{{title|Untitled}}} ===\n{{{text}}}\n<noinclude>[[Category:SECRET]]",
    "Rules/Core": "== Core ==\nThis is {{PAGENAME}}, with {{Echo|{{{1|nothing}}}}}.",
    "Help:Fees": "Fees are ''due''.",
}
_WORDS = ["tea", "cup", "Pot", "is", "l", "1", "01", "2.5", "café", "pay,", "due.", "(a)", "a:b"]
_INLINE = """\
''@''
'''@'''
'''''@'''''
<b>@</b>
<s>@</s>
<u>% %</u>
x<sup>@</sup>
<code>@</code>
<span style="color:red">@</span>
<span style="display:none">SECRET</span>
<span hidden>@</span>
<!-- SECRET -->
<includeonly>SECRET</includeonly>
<noinclude>@</noinclude>
<nowiki>''% [[%]] {{%}} <b> &amp;</nowiki>
<nowiki/>
<script>@</script>
<a href="x">%</a>
&lt;%&gt; &amp; &copy &eacute; &#65; &nosuch;
1 < 2 > 0
@<br />@
[[Tea]]s
[[tea pot|% ''%'']]
[[Help:Fees#Late]]
[[#Core|%]]
[[/Core]]
[[/Core/]]
[[:Category:Rules]]
[[Category:Rules|SECRET]]
[[de:Regeln]]
[https://example.org/a?b=c&d % '''%''']
https://example.org/x_y.
{{Echo|@}}
{{echo|1= @ }}
{{Pair|@|left=@}}
{{ Alias |@|@}}
{{Only|@}}
{{Veil|SECRET}}
{{Choice|%}}
{{:Help:Fees}}
{{{1|@}}}
{{{%}}}
{{!}}
{{FULLPAGENAME}}
{{#if:@|@|@}}
{{#if:|SECRET|@}}
{{#ifeq:%|%|@|@}}
{{#switch:%|tea=@|1|cup=@|@}}
{{#expr: 7 mod 4 + 2 ^ 3 / 6 round 2}}
{{#ifexpr: 2 > 1 and not 0|@|SECRET}}
{{uc:%}}
{{ucfirst:%}}
{{padleft:%|5|xy}}
{{formatnum:1234567.891}}
{{plural:2|%|%}}
{{#tag:nowiki|''%''}}
__NOEDITSECTION__"""
_UNTIDY = [
    "''",
    "'''",
    "''''",
    "[[x",
    "]]",
    "[",
    "]",
    "|",
    "=",
    "<b>",
    "</b>",
    "</i>",
    "<div>",
    "</div>",
    "<s>",
    "</span>",
    "<li>",
    "<ref>",
    ":",
]
_BLOCKS = [
    *["@", "@", "@\n@", "", "", " @", "----", "<!-- SECRET -->", "== @ ==", "===@===  <!-- SECRET -->", "=== @ =="],
    *["* @", "** @", "# @", "# @", "## @", "#: @", "#* @", ": @", ":: @", ":# @", "; @ : @", "; @", "*; @"],
    '<ol type="a" start="3">\n<li>@\n<li value="7">@\n</ol>',
    "<blockquote>\n@\n @\n</blockquote>",
    "<pre class=typed>\n% ''%''\n== % ==\n</pre>",
    "<poem>\n@\n@\n</poem>",
    '<div style="display:none">\nSECRET\n== SECRET ==\n* SECRET\n</div>',
    "{{Open}}\n@\n== @ ==\n@\n{{Shut}}",
    "{{Clause|@}}",
    "{{Entry|title=%|text=@\n* @}}",
    "{{/Core|@}}",
    '{| class="wikitable"\n|+ %\n! % !! %\n|-\n| rowspan="2" | % || @\n|-\n| @\n{{Row|%}}\n|}',
    ':{|\n| colspan=2 | %\n@\n* @\n|- style="display:none"\n| SECRET\n|-\n|\n{|\n| @\n|}\n| %\n|}',
]  # fmt: skip


def generated_page(seed):
    """Every other page has stray marks in it too."""
    chance = random.Random(seed)

    def filled(pattern, depth):
        choices = {"%": lambda: chance.choice(_WORDS), "@": lambda: phrase(depth + 1)}
        return "".join(choices[each]() if each in choices else each for each in pattern)

    def piece(depth):
        if seed % 2 and chance.random() < 0.06:
            return chance.choice(_UNTIDY)
        return filled(chance.choice(_INLINE.splitlines()) if chance.random() < 0.5 / depth else "%", depth)

    def phrase(depth):
        return " ".join(piece(depth) for _ in range(chance.randint(1, 3)))

    return "\n".join(filled(chance.choice(_BLOCKS), 0) for _ in range(chance.randint(4, 10)))
