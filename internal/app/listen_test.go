package app

import (
	"net"
	"strconv"
	"testing"

	"tttd/internal/storage/datadir"
)

func TestATakenPortIsPassedOverAndTheNewOneRemembered(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	usual, dir := taken.Addr().(*net.TCPAddr).Port, t.TempDir()
	if err := datadir.WriteValue(dir, portFile, strconv.Itoa(usual)); err != nil {
		t.Fatal(err)
	}
	listen := func() (port, movedFrom int) {
		listener, movedFrom, err := listenOnUsualPort(t.Context(), "127.0.0.1", usualPort(dir))
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		a := &App{listener: listener}
		a.config.DataDir = dir
		if err := a.rememberPort(t.Context()); err != nil {
			t.Fatal(err)
		}
		return listener.Addr().(*net.TCPAddr).Port, movedFrom
	}

	chosen, movedFrom := listen()
	if chosen <= usual || movedFrom != usual || usualPort(dir) != chosen {
		t.Errorf("with %d taken it chose %d, from %d", usual, chosen, movedFrom)
	}
	taken.Close()
	if again, movedFrom := listen(); again != chosen || movedFrom != 0 {
		t.Errorf("after choosing %d it chose %d, from %d", chosen, again, movedFrom)
	}
}
