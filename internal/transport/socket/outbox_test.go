package socket

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"tttd/protocol"
)

// A slowOutlet writes nothing until it is opened.
type slowOutlet struct {
	open    chan struct{}
	written []string
}

func (o *slowOutlet) write(frames [][]byte) bool {
	<-o.open
	o.written = append(o.written, string(bytes.Join(frames, []byte(" "))))
	return true
}

func (o *slowOutlet) closeSoon() {}

func (o *slowOutlet) close(code protocol.CloseCode) { o.written = append(o.written, fmt.Sprint(code)) }

func expectWritten(t *testing.T, want string, whileStuck func(*outbox)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		peer := &slowOutlet{open: make(chan struct{})}
		box := &outbox{connection: peer}
		box.SendState([]byte("first"))
		synctest.Wait()
		whileStuck(box)
		close(peer.open)
		synctest.Wait()
		if got := strings.Join(peer.written, " "); got != want {
			t.Errorf("got %.100q, want %q", got, want)
		}
	})
}

func TestASlowReaderSkipsStatesButNoReplies(t *testing.T) {
	expectWritten(t, "first state2 ack state99999 1012", func(box *outbox) {
		for i := range 100_000 {
			if box.SendState(fmt.Append(nil, "state", i)); i == 2 {
				box.Send([]byte("ack"))
			}
		}
		box.Close(protocol.CloseRestart)
		box.Send([]byte("late"))
	})
}

func TestAPeerThatStaysBehindIsClosed(t *testing.T) {
	expectWritten(t, "first 4000", func(box *outbox) {
		for range maxOutboxBytes {
			box.Send([]byte("ack"))
		}
	})
}
