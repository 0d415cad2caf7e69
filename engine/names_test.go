package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tttd/engine"
)

func TestCellsAreReadAsPeopleTypeThem(t *testing.T) {
	start := position(t, engine.Rules{Variant: engine.Gomoku})
	for _, typed := range []string{"a1 h8 o15", "A1,H8, O15", "a1h8o15", " a1\r\n\nh8\to15\n"} {
		if cells, err := start.Cells(typed); err != nil || fmt.Sprint(cells) != "[0 112 224]" {
			t.Errorf("%q: got %v, %v", typed, cells, err)
		}
	}
	for typed, cause := range map[string]string{"a1 p1": "p1 is off", "a16": "a16 is off", "a0": "a0 is off", "a1 ?": `"?" is not`, "8h": `"8h" is not`} {
		if _, err := start.Cells(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %s", typed, err, cause)
		}
	}
}

func TestSendsSaysWhereEachMoveWouldLeaveTheOpponent(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		for p := position(t, engine.Rules{Variant: engine.Ultimate}); len(p.Legal()) > 0; {
			i := dice.IntN(len(p.Legal()))
			said := p.Sends()[i]
			p, _ = p.Play(p.Turn(), p.Legal()[i])
			open := map[byte]bool{}
			for _, cell := range p.Legal() {
				open['0'+byte(cell/27*3+cell%9/3)] = true
			}
			isAnywhere := len(open) > 0 && len(open) == strings.Count(p.SmallBoards(), ".")
			isTrue := said == '*' && isAnywhere || said == '-' && len(open) == 0 || len(open) == 1 && open[said]
			if !isTrue {
				t.Fatalf("it said %c, and the open boards are %v of %s", said, open, p.SmallBoards())
			}
		}
	}
}
