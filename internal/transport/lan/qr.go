package lan

import (
	"strings"

	qr "github.com/piglig/go-qr"
)

// TerminalQR draws a QR code with half blocks, in black on white whatever the
// terminal's own colours are. It returns "" for a link that is too long.
func TerminalQR(link string) string {
	code, err := qr.EncodeText(link, qr.Low)
	if err != nil {
		return ""
	}
	const margin = 3
	var text strings.Builder
	for y := -margin; y < code.Size()+margin; y += 2 {
		text.WriteString("  \x1b[38;5;16;48;5;231m")
		for x := -margin; x < code.Size()+margin; x++ {
			text.WriteString(halfBlocks[[2]bool{code.Module(x, y), code.Module(x, y+1)}])
		}
		text.WriteString("\x1b[0m\n")
	}
	return text.String()
}

// halfBlocks has the character for two squares of a QR code, by whether the upper and the lower
// square are dark.
var halfBlocks = map[[2]bool]string{{true, true}: "█", {true, false}: "▀", {false, true}: "▄", {false, false}: " "}
