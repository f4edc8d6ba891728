/// Draws the coders' results as an SVG bar chart: one panel for each row of the table.
func chart(of results: [CoderResult]) -> String {
  let (panelWidth, barSpace, labelWidth): (Double, Double, Double) = (380, 22, 80)
  let panelHeight = Double(results.count) * barSpace + 44
  let longest: Double = results.flatMap(\.ratios).max() ?? 1
  let unit: Double = (panelWidth - labelWidth - 56) / longest
  var shapes: [String] = [
    #"<rect width="100%" height="100%" fill="white"/>"#,
    #"<text x="12" y="22" font-size="15" font-weight="bold">Times the speed of Foundation's coders (the line)</text>"#,
  ]
  for (row, title) in CoderResult.rowNames.enumerated() {
    let left = Double(row % 2) * panelWidth + labelWidth
    let top = Double(row / 2) * panelHeight + 60
    shapes.append(#"<text x="\#(left)" y="\#(top - 8)" font-weight="bold">\#(title)</text>"#)
    for (index, result) in results.enumerated() {
      let (y, width): (Double, Double) = (top + Double(index) * barSpace, result.ratios[row] * unit)
      shapes += [
        #"<text x="\#(left - 8)" y="\#(y + 13)" text-anchor="end">\#(result.name)</text>"#,
        ##"<rect x="\##(left)" y="\##(y)" width="\##(width.text())" height="17" fill="\##(row < 2 ? "#6b9bd1" : "#e8833a")"/>"##,
        #"<text x="\#((left + width + 5).text())" y="\#(y + 13)">\#(result.ratios[row].text())×</text>"#,
      ]
    }
    shapes.append(
      #"<path d="M\#((left + unit).text()) \#(top - 2)v\#(panelHeight - 45)" stroke="black"/>"#)
  }
  return """
    <svg xmlns="http://www.w3.org/2000/svg" width="\(panelWidth * 2)" height="\(panelHeight * 2 + 30)" \
    font-family="sans-serif" font-size="13">
    \(shapes.joined(separator: "\n"))
    </svg>

    """
}
