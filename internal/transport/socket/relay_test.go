package socket

import (
	"bytes"
	"testing"

	"tttd/protocol"
)

func TestARelayKnowsAStateByHowItBegins(t *testing.T) {
	// Each of these states has an encoder of its own.
	for _, rotation := range []protocol.Rotation{"", protocol.WinnerStays} {
		frame := (&protocol.State{Type: protocol.FrameState, Rotation: rotation}).Encode()
		if !bytes.HasPrefix(frame, statePrefix) {
			t.Errorf("got %s, want it to begin with %s", frame, statePrefix)
		}
	}
}
