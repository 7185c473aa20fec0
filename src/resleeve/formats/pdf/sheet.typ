// The printable sheet. Every word comes from the JSON input and is set as plain text.
#let sheet = json(bytes(sys.inputs.sheet))

#let ink = rgb("#1c2430")
#let accent = rgb("#0e6470")
#let faint = rgb("#5b6672")
#let rule = rgb("#c9d1d7")
#let wash = rgb("#eef4f5")
#let tones = (plain: ink, good: rgb("#1d6b3a"), bad: rgb("#a8281e"))

#set document(title: sheet.name)
#set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: sheet.language)
#set par(leading: 0.45em, spacing: 0.45em)
#set page(
  paper: sheet.paper,
  margin: (x: 15mm, top: 14mm, bottom: 18mm),
  columns: 2,
  footer: context text(size: 8pt, fill: faint)[
    #sheet.name · #sheet.game #h(1fr) Resleeve · #counter(page).display("1 / 1", both: true)
  ],
)
#set columns(gutter: 8mm)
#show heading: title => block(
  width: 100%,
  above: 5mm,
  below: 1.5mm,
  inset: (bottom: 1.3mm),
  stroke: (bottom: 0.9pt + accent),
  sticky: true,
  text(size: 9.5pt, weight: "bold", fill: accent, tracking: 0.06em, upper(title.body)),
)

#let aside(words) = text(size: 8pt, fill: faint, words)
#let value(row, size: 10pt) = text(size: size, weight: "bold", fill: tones.at(row.tone), row.value)

#let tiles(rows, across, size) = grid(
  columns: (1fr,) * across,
  gutter: 1.4mm,
  ..rows.map(row => grid.cell(fill: wash, inset: (x: 1mm, y: 2mm), align: center + horizon, breakable: false, {
    text(size: 8pt, fill: faint, hyphenate: true, row.label)
    v(0.6mm)
    value(row, size: if row.value.len() > 14 { 9pt } else if row.value.len() > 7 and size < 14pt { 10.5pt } else { size })
  })),
)

#let entry(row) = block(
  width: 100%,
  spacing: 0pt,
  inset: (y: 1.25mm),
  stroke: (bottom: 0.3pt + rule),
  breakable: row.note.len() + row.value.len() > 400,
  {
    let beside = row.label.len() + row.why.len() + row.value.len() < 50
    if row.value.len() > 44 and not beside {
      text(weight: "bold", row.label)
      parbreak()
      text(fill: tones.at(row.tone), row.value)
    } else {
      grid(columns: (1fr, auto), column-gutter: 3mm, row.label + if beside { h(2mm) + aside(row.why) }, value(row))
    }
    for words in (if beside { "" } else { row.why }, row.note).filter(words => words != "") {
      parbreak()
      aside(words)
    }
  },
)

#let explained(rows) = for row in rows.filter(row => row.why + row.note != "") {
  parbreak()
  aside[#strong(row.label) #row.value #row.why #row.note]
}

#let notice(body) = block(
  width: 100%,
  above: 3mm,
  inset: (left: 3mm, y: 1.5mm),
  stroke: (left: 2pt + tones.bad),
  body,
)

#place(top, float: true, scope: "parent", clearance: 5mm, {
  let title = {
    text(size: 8.5pt, weight: "bold", fill: accent, tracking: 0.14em, upper(sheet.game))
    v(1.5mm)
    text(size: if sheet.name.len() > 40 { 16pt } else { 28pt }, weight: "bold", sheet.name)
    if sheet.subtitle != sheet.game {
      v(1.5mm)
      text(size: 11.5pt, style: "italic", fill: faint, sheet.subtitle)
    }
    v(3mm)
    tiles(sheet.vitals, calc.max(1, sheet.vitals.len()), 15pt)
  }
  set align(left)
  if sheet.portrait {
    let picture = box(radius: 1.5mm, clip: true, image("portrait.jpg", width: 32mm))
    grid(columns: (1fr, auto), column-gutter: 6mm, align: bottom, title, picture)
  } else { title }
})

#if sheet.warnings.len() > 0 { notice(sheet.warnings.map(par).join()) }
#if sheet.pending.len() > 0 {
  heading(sheet.pending_title)
  sheet.pending.map(entry).join()
}
#for part in sheet.blocks {
  heading(part.title)
  if part.tiles {
    let count = part.lines.len()
    tiles(part.lines, if count < 3 { count } else if calc.rem(count, 3) == 0 or count == 5 { 3 } else { 4 }, 13pt)
    v(1mm)
    explained(part.lines)
  } else { part.lines.map(entry).join() }
}
