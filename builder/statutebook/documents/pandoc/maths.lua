-- Pandoc's tree holds an equation as TeX. This gives it as MathML, which the reader of HTML puts into words.
function Math(equation)
  local alone = pandoc.Pandoc({ pandoc.Plain({ pandoc.Math("InlineMath", equation.text) }) })
  return pandoc.RawInline("mathml", pandoc.write(alone, "html", { html_math_method = "mathml" }))
end
