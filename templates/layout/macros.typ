// `accent` is defined before this file.
#let quiet = luma(80)

// Shrinks what is too wide for the line.
#let fitted(body, room) = {
  let width = measure(body).width
  if width <= room { body } else { scale(room / width * 100%, reflow: true, box(width: width, body)) }
}

// Keeps its body on one page if one page can hold it.
#let together(body, sticky: false) = block(width: 100%, sticky: sticky, layout(page => block(
  width: 100%,
  breakable: measure(body, width: page.width).height > 0.92 * page.height,
  body,
)))

#let ruled(aligns, head, ..cells) = block(stroke: (y: 0.8pt), inset: (y: 1.5pt), table(
  columns: aligns.len(),
  align: aligns.map(side => side + horizon),
  stroke: none,
  inset: (x: 0.55em, y: 0.36em),
  ..if head != () { (table.header(..head), table.hline(stroke: 0.4pt)) },
  ..cells,
))

#let gallery(..items) = block(width: 100%, above: 1em, below: 1.1em, layout(page => {
  set align(center)
  set par(leading: 1em)
  let placed(item) = {
    let width = measure(item).width
    // A table of words wraps. Anything else that is too wide is shrunk.
    let wraps = width > page.width and measure(item, width: page.width).height > 1.2 * measure(item).height
    box(baseline: 50%, if width <= page.width or wraps { item } else { fitted(item, page.width) })
  }
  items.pos().map(placed).join(h(1.6em, weak: true) + sym.zws)
}))

// A displayed chain of equations, which breaks between its steps if it must.
#let wide(..steps) = block(width: 100%, layout(page => {
  set align(center)
  set par(leading: 0.7em)
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  let (used, gap) = (0pt, 0.28em.to-absolute())
  for step in steps.pos().map(step => $display(#step.body)$) {
    let width = measure(step).width + gap
    if used > 0pt { if used + width > page.width { linebreak(); used = 0pt } else { h(gap) } }
    used += width
    step
  }
}))

// A displayed matrix or column of equations, which cannot break.
#let shrunk(equation) = block(width: 100%, layout(page => align(center, fitted(equation, page.width))))

#let marks(amount) = text(size: 0.88em, fill: quiet, "[" + amount + "]")

#let question-heading(number, title, amount) = heading(level: 2, {
  [Question #number]
  if title != [] { h(0.8em) + text(weight: "regular", title) }
  h(1fr)
  text(size: 0.87em, weight: "regular", amount)
})

#let part(letter, amount, body) = if letter == "" { body } else {
  grid(columns: (1.9em, 1fr, 4.9em), strong("(" + letter + ")"), body, align(right, marks(amount)))
}

#let indented(letter, body) = if letter == "" { body } else { pad(left: 1.9em, body) }

#let hint(label, body) = block(above: 0.75em, text(size: 0.88em, fill: quiet)[Answer #label: #body])

#let options(..cells) = grid(columns: (1.7em, 1fr), row-gutter: 0.8em, ..cells)

#let answer(body) = block(
  fill: accent.lighten(91%),
  stroke: (left: 1.5pt + accent),
  inset: (x: 0.8em, y: 0.7em),
  grid(columns: 2, column-gutter: 0.7em, align: horizon, text(fill: accent, strong[Answer]), body),
)

#let horizontalrule = line(length: 100%, stroke: 0.4pt)
#let divider() = horizontalrule
#let blockquote(body) = quote(block: true, body)
