package socket

import (
	"bytes"
	"testing"

	"tttd/protocol"
)

func TestARelayKnowsAStateByHowItBegins(t *testing.T) {
	for _, rotation := range []protocol.Rotation{"", protocol.WinnerStays} { // each has an encoder of its own
		frame := (&protocol.State{Type: protocol.FrameState, Rotation: rotation}).Encode()
		if !bytes.HasPrefix(frame, statePrefix) {
			t.Errorf("got %s, want it to begin with %s", frame, statePrefix)
		}
	}
}
