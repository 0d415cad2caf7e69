package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// results has the figures from all rounds of the benchmark, sorted. Its key is the name of what was
// measured, and then the server's name.
type results map[[2]string][]float64

func (r results) add(measure, server string, value float64) {
	key := [2]string{measure, server}
	r[key] = append(r[key], value)
	slices.Sort(r[key])
}

func (r results) median(measure, server string) (float64, bool) {
	values := r[[2]string{measure, server}]
	if len(values) == 0 {
		return 0, false
	}
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2, true
}

// figure formats a value, with one decimal if it is under 20.
func figure(value float64) string {
	if value < 20 {
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}

// table returns the results in Markdown. Each cell has the median, the range and, for a server
// other than tttd, tttd's median divided by that server's.
func (r results) table() string {
	var out strings.Builder
	out.WriteString("| Measure")
	for _, c := range contenders {
		out.WriteString(" | " + c.name)
	}
	out.WriteString(" |\n|---" + strings.Repeat("|---", len(contenders)) + "|\n")
	for _, measure := range measures {
		ours, measured := r.median(measure, "tttd")
		out.WriteString("| " + measure)
		for _, c := range contenders {
			out.WriteString(" | ")
			if median, ok := r.median(measure, c.name); ok {
				values := r[[2]string{measure, c.name}]
				fmt.Fprintf(&out, "%s (%s–%s)", figure(median), figure(values[0]), figure(values[len(values)-1]))
				if measured && c.name != "tttd" && median >= 0.05 {
					fmt.Fprintf(&out, " **%.2f×**", ours/median)
				}
			}
		}
		out.WriteString(" |\n")
	}
	return out.String()
}

// chart returns an SVG with a bar chart of the medians for each of six measures.
func (r results) chart() string {
	const panelWidth, panelHeight, barWidth = 430, 183, 230
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, sans-serif" font-size="13" fill="#221d3b">`+
		"\n"+`<rect width="100%%" height="100%%" rx="14" fill="#f8f2e6"/>`+"\n", 2*panelWidth+20, 3*panelHeight+15)
	for panel, measure := range []string{busyCPU, steadyCPU, steadyP99, memory, idleCPU, fanOut} {
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)"><text font-weight="700">%s</text>`+"\n", 20+panel%2*panelWidth, 30+panel/2*panelHeight, measure)
		longest := 0.0
		for _, c := range contenders {
			median, _ := r.median(measure, c.name)
			longest = max(longest, median)
		}
		for row, c := range contenders {
			if median, ok := r.median(measure, c.name); ok {
				y, width := 26+row*23, max(1, barWidth*median/longest)
				colour := "#a9a2bd"
				if c.name == "tttd" {
					colour = "#c9341f"
				}
				fmt.Fprintf(&svg, `<text y="%d">%s</text><rect x="125" y="%d" width="%.0f" height="16" rx="3" fill="%s"/><text x="%.0f" y="%d">%s</text>`+"\n",
					y, c.name, y-13, width, colour, 131+width, y, figure(median))
			}
		}
		svg.WriteString("</g>\n")
	}
	return svg.String() + "</svg>\n"
}
