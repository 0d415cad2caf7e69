package room_test

import (
	"context"
	"fmt"
	"log"

	"tttd/protocol"
	"tttd/room"
)

// printer is a peer that prints each board.
type printer struct{}

func (printer) Send([]byte)              {}
func (printer) Close(protocol.CloseCode) {}

func (printer) SendState(data []byte) {
	frame, _ := protocol.DecodeFrame(data)
	fmt.Println(frame.(*protocol.State).Board)
}

func Example() {
	ctx := context.Background()
	rooms := room.NewRegistry(room.Config{})
	code, err := rooms.Create(ctx, room.Setup{Options: protocol.Options{Opponent: protocol.OpponentLocal}})
	if err != nil {
		log.Fatal(err)
	}
	session, err := rooms.Join(ctx, code, room.Guest{Name: "Ana", Peer: printer{}})
	if err != nil {
		log.Fatal(err)
	}
	centre := protocol.Command{Type: protocol.CommandMove, Cell: new(4)}
	session.Do(centre, func(err error) { fmt.Println(err) })
	session.Do(centre, func(err error) { fmt.Println(err) })
	rooms.Close()
	// Output:
	// .........
	// ....O....
	// <nil>
	// cell_taken: that cell is taken
}
