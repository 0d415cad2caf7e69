package app

import (
	"net"
	"testing"
)

func TestATakenPortIsPassedOverAndTheNewOneRemembered(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	usual, data := taken.Addr().(*net.TCPAddr).Port, &dataDir{path: t.TempDir()}
	listen := func() (port, movedFrom int) {
		listener, movedFrom, err := listenOnUsualPort(t.Context(), "127.0.0.1", usual, data)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		return listener.Addr().(*net.TCPAddr).Port, movedFrom
	}

	chosen, movedFrom := listen()
	if chosen <= usual || movedFrom != usual || UsualPort(data.path) != chosen {
		t.Errorf("with %d taken it chose %d, from %d", usual, chosen, movedFrom)
	}
	taken.Close()
	if again, movedFrom := listen(); again != chosen || movedFrom != 0 {
		t.Errorf("after choosing %d it chose %d, from %d", chosen, again, movedFrom)
	}
}
