package picture

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	"tttd/engine"
)

func TestAPictureHasEachMarkWhereItWasPlayed(t *testing.T) {
	for _, variant := range []engine.Variant{engine.Classic, engine.Ultimate, engine.Gomoku} {
		empty, _ := engine.New(engine.Rules{Variant: variant, First: engine.X})
		middle := len(empty.Board()) / 2
		played, _ := empty.Play(engine.X, middle)
		for p, isPlayed := range map[*engine.Position]bool{&empty: false, &played: true} {
			var file bytes.Buffer
			if err := PNG(&file, *p); err != nil {
				t.Fatal(err)
			}
			drawn, err := png.Decode(&file)
			if err != nil {
				t.Fatal(err)
			}
			r, g, b, _ := drawn.At(Side/2, Side/2).RGBA()
			want := map[bool]string{false: colourOf['X'], true: ink}[variant == engine.Gomoku]
			if got := fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8); (got == want) != isPlayed {
				t.Errorf("the middle of %s after %d moves is %s", variant, p.Ply(), got)
			}
		}
	}
}
