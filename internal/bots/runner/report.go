package runner

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"tttd/client"
	"tttd/protocol"
)

const legalCellsShown = 20

// report prints a program's fault, with the board and the legal cells at the time.
func report(w io.Writer, state protocol.State, fault error) {
	var text strings.Builder
	does := "resigns"
	if errors.Is(fault, client.ErrOutOfTime) {
		does = "loses"
	}
	fmt.Fprintf(&text, "tttd: the program %s game %d", does, state.Game)
	if state.Room != "" {
		fmt.Fprint(&text, " in room ", state.Room)
	}
	fmt.Fprintf(&text, ": %v.\nIt was to move as %s:\n", fault, state.Turn)
	for row := range slices.Chunk(strings.Split(state.Board, ""), state.Width) {
		fmt.Fprintln(&text, " ", strings.Join(row, " "))
	}
	fmt.Fprint(&text, "Legal cells: ", state.Legal[:min(len(state.Legal), legalCellsShown)])
	if more := len(state.Legal) - legalCellsShown; more > 0 {
		fmt.Fprintf(&text, " and %d more", more)
	}
	fmt.Fprintln(w, text.String())
}
