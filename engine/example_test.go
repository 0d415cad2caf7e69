package engine_test

import (
	"fmt"
	"log"

	"tttd/engine"
)

func Example() {
	p, err := engine.New(engine.Rules{}, 4, 1, 0, 2)
	if err != nil {
		log.Fatal(err)
	}
	_, err = p.Play(engine.O, 4)
	fmt.Println(err)

	p, _ = p.Play(engine.O, 8)
	outcome, _ := p.Outcome()
	fmt.Println(p.Board(), outcome.Winner, outcome.Line)
	// Output:
	// the cell is taken
	// OXX.O...O O [0 4 8]
}
