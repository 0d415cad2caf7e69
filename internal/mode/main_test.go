package mode_test

import (
	"testing"

	"tttd/protocol"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var minuteClock = protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 1000}}
