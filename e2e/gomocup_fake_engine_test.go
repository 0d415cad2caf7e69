package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strings"
)

// With this variable, the test binary is a Gomocup engine.
const engineStyle = "GOMOCUP_ENGINE_STYLE"

// playAsGomocupEngine makes the test binary act as a Gomocup engine. The engine takes the first
// free cell of its own board, so a wrong message from the manager leads to an illegal move. It
// echoes what it is sent, line ends and all, to standard error.
func playAsGomocupEngine(style string) {
	lineEnd := "\r\n"
	if style == "bare CR" {
		lineEnd = "\r"
	}
	say := func(format string, values ...any) { fmt.Printf(format+lineEnd, values...) }
	var board []byte
	var width, height, x, y int
	move := func() {
		cell := bytes.IndexByte(board, 0)
		board[cell] = 1
		say("MESSAGE depth 3, best 0,0")
		say("")
		say("debug 1,1")
		if style == "suggests" {
			say("SUGGEST %d,%d", cell%width, cell/width)
		} else {
			say("%d,%d", cell%width, cell/width)
		}
	}
	for input := bufio.NewReader(os.Stdin); ; {
		line, err := input.ReadString('\n')
		if err != nil {
			return
		}
		fmt.Fprintf(os.Stderr, "got %q\n", line)
		switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "START", "RECTSTART":
			if sizes, _ := fmt.Sscanf(rest, "%d,%d", &width, &height); sizes == 1 {
				height = width
			}
			board = make([]byte, width*height)
			if style == "only 20" {
				say("ERROR only 20 by 20")
			} else if style != "only squares" {
				say("OK")
			}
		case "RESTART":
			if style != "restarts" {
				say("UNKNOWN RESTART")
				continue
			}
			clear(board)
			say("OK")
		case "TURN":
			fmt.Sscanf(rest, "%d,%d", &x, &y)
			board[y*width+x] = 2
			move()
		case "BEGIN", "DONE":
			move()
		case "PLAY":
			say("%s", rest)
		case "END":
			return
		case "INFO", "BOARD":
		default:
			var owner byte
			if _, err := fmt.Sscanf(word, "%d,%d,%d", &x, &y, &owner); err != nil {
				say("UNKNOWN %s", word)
			}
			board[y*width+x] = owner
		}
	}
}
