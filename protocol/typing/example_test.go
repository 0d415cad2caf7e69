package typing_test

import (
	"fmt"

	"tttd/protocol/typing"
)

func ExampleParseCode() {
	fmt.Println(typing.ParseCode(" kx7-qtm "))
	// Output: KX7QTM
}
