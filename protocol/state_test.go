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
		if want, err := json.Marshal(state); err != nil || !bytes.Equal(state.Encode(), want) {
			t.Fatalf("got  %s\nwant %s, %v", state.Encode(), want, err)
		}
	})
}
