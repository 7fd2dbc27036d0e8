// `accent` is defined before this file.
#let quiet = luma(80)

// Shrinks what is too large for the page.
#let fitted(body, page) = {
  let (width, height) = measure(body)
  let factor = calc.min(page.width / calc.max(width, 1pt), 0.85 * page.height / calc.max(height, 1pt))
  if factor >= 1 { body } else { scale(factor * 100%, reflow: true, box(width: width, height: height, body)) }
}

// Keeps its body on one page if one page can hold it. Measuring is slow, so `fits` says when that is known.
#let together(body, fits: false, sticky: false) = {
  let kept = block.with(width: 100%, sticky: sticky)
  if fits { return kept(breakable: false, { set block(breakable: false); body }) }
  kept(layout(page => kept(breakable: measure(body, width: page.width).height > page.height, body)))
}

#let ruled(aligns, head, ..cells) = block(stroke: (y: 0.8pt), inset: (y: 1.5pt), table(
  columns: aligns.len(),
  align: aligns.map(side => side + horizon),
  ..if head != () { (table.header(..head), table.hline(stroke: 0.4pt)) },
  ..cells,
))

// Tables and figures, side by side where there is room. Rows known to be `level` are not measured.
#let gallery(fits: false, level: false, ..items) = {
  set table(rows: 1.42em) if level
  let flowed(items) = align(center, {
    set par(leading: 1em)
    items.map(box.with(baseline: 50%)).join(h(1.6em, weak: true) + sym.zws)
  })
  let narrowed(item, page) = {
    // A table far too wide wraps, if it is of words. It is given some extra room, since maths wraps poorly.
    let (natural, room) = (measure(item), 1.1 * page.width)
    let wraps = natural.width > 1.4 * page.width and measure(item, width: room).height > 1.2 * natural.height
    fitted(if wraps { box(width: room, item) } else { item }, page)
  }
  block(width: 100%, above: 1em, below: 1.1em, if fits { flowed(items.pos()) } else {
    layout(page => flowed(items.pos().map(item => narrowed(item, page))))
  })
}

// A displayed chain of equations, which breaks between its steps if it must, and within one only if it has to.
// Where each step `fits` a line, nothing is measured.
#let wide(fits: false, ..steps) = block(width: 100%, {
  set align(center)
  set par(leading: 0.7em)
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  let gap = 0.28em
  if fits {
    // No line breaks within the base of an attachment. A box would lose the baseline.
    steps.pos().map(step => $display(attach(#step.body))$).join(h(gap, weak: true) + sym.zws)
  } else {
    layout(page => {
      let used = 0pt
      for step in steps.pos().map(step => $display(#step.body)$) {
        let width = measure(step).width + gap.to-absolute()
        if used > 0pt { if used + width > page.width { linebreak(); used = 0pt } else { h(gap) } }
        used += width
        step
      }
    })
  }
})

// A displayed matrix or column of equations, which cannot break.
#let shrunk(equation) = block(width: 100%, layout(page => align(center, fitted(equation, page))))

#let marks(amount) = text(size: 0.88em, fill: quiet, "[" + amount + "]")

#let question-heading(number, title, amount) = heading(level: 2, {
  [Question #number]
  if title != [] { h(0.8em) + text(weight: "regular", title) }
  h(1fr)
  text(size: 0.87em, weight: "regular", amount)
})

// Not a grid, whose cells are each set twice.
#let part(letter, amount, body) = if letter == "" { body } else {
  block(width: 100%, inset: (left: 1.9em, right: 4.9em), {
    place(dx: -1.9em, strong("(" + letter + ")"))
    place(right, dx: 4.9em, dy: 0.08em, marks(amount))
    body
  })
}

#let indented(letter, body) = if letter == "" { body } else { pad(left: 1.9em, body) }

#let hint(body) = text(size: 0.9em, fill: quiet, body)

// Letters and options in turn, as many to a row as fit. A picture cannot be measured, so its width is given.
#let options(picture: 0pt, ..cells) = layout(page => {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  let width = calc.min(picture + 2pt, page.width)
  let shown(body) = if picture > 0pt { scale(80%, reflow: true, box(width: width, body)) } else {
    // In the line, a fraction of exponentials is too small to read.
    show math.equation: it => if it.has("label") { it } else [#math.equation(math.display(it.body))<large>]
    body
  }
  let pairs = cells.pos().chunks(2).map(((letter, body)) => (letter, shown(body)))
  let widths = pairs.map(pair => measure(pair.last()).width)
  let room = calc.max(..widths) + 2.8em.to-absolute()
  let even = if pairs.len() == 4 { (4, 2, 1) } else { (5, 3, 2, 1) }
  let across = even.find(count => count == 1 or (0pt not in widths and count * room <= page.width))
  let level = if across > 1 and picture == 0pt { horizon } else { top }
  grid(columns: (1.5em, 1fr) * across, row-gutter: 0.9em, align: level, ..pairs.join().map(grid.cell.with(breakable: false)))
})

#let solution-label = text(fill: accent, strong[Solution.])

#let answer(body) = block(
  fill: accent.lighten(91%),
  stroke: (left: 1.5pt + accent),
  inset: (x: 0.8em, y: 0.6em),
  above: 0.8em,
  [#text(fill: accent, strong[Answer])#h(0.8em)#body],
)

#let horizontalrule = line(length: 100%, stroke: 0.4pt)
#let divider() = horizontalrule
#let blockquote(body) = quote(block: true, body)
