package protocol_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"testing"

	"pgregory.net/rapid"

	"tttd/protocol"
)

func init() { flag.Set("rapid.seed", "1") } // -rapid.seed=N explores further

// The states are made by reflection, so a field that the fast encoder lacks fails here.
func TestTheFastEncoderAgreesWithEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		state := rapid.Make[protocol.State]().Draw(t, "state")
		state.Rotation, state.Queue, state.Queued, state.Run, state.BestRun, state.DueMS = "", nil, nil, nil, nil, 0 // these take the slow way
		if want, err := json.Marshal(state); err != nil || !bytes.Equal(state.Encode(), want) {
			t.Fatalf("got  %s\nwant %s, %v", state.Encode(), want, err)
		}
	})
}
