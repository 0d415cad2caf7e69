package protocol_test

import (
	"fmt"

	"tttd/protocol"
)

func ExampleDecodeCommand() {
	move, err := protocol.DecodeCommand([]byte(`{"type":"move","cell":4,"id":1}`))
	fmt.Println(move.Type, *move.Cell)
	fmt.Printf("%s\n", protocol.Reply(move.ID, err))

	_, err = protocol.DecodeCommand([]byte(`not JSON`))
	fmt.Println(protocol.CodeOf(err))
	// Output:
	// move 4
	// {"type":"ack","id":1}
	// bad_frame
}

func ExampleOptions_Normalize() {
	options, err := protocol.Options{Variant: "Gomoku"}.Normalize()
	fmt.Println(options.Variant, options.First, options.Opponent, err)
	// Output: gomoku O human <nil>
}
