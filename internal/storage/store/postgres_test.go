//go:build unix

package store

import (
	"sync"
	"testing"
	"time"

	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
	"tttd/room"
)

func openNode(t *testing.T, url string) *Store {
	s := must(OpenPostgres(t.Context(), url, quiet))
	is(t, s.TakeLease(t.Context(), "here:1", time.Hour), nil)
	return s
}

func TestNodesStartTogetherAndOneOwnsARoomUntilItsLeaseEnds(t *testing.T) {
	ctx, url := t.Context(), pgtest.Database(t)
	nodes := make([]*Store, 5)
	var together sync.WaitGroup
	for i := range nodes {
		together.Go(func() { nodes[i] = openNode(t, url) })
	}
	together.Wait()
	code := must(room.NewRegistry(room.Config{Store: nodes[0]}).Create(ctx, room.Setup{Options: protocol.Options{}}))

	claims := make(chan *Store, len(nodes))
	for _, node := range nodes {
		defer node.Close()
		together.Go(func() {
			if _, _, err := node.Claim(ctx, code); err == nil {
				claims <- node
			}
		})
	}
	if together.Wait(); len(claims) != 1 {
		t.Fatalf("%d nodes claimed one room", len(claims))
	}
	owner, heir := <-claims, openNode(t, url)
	defer heir.Close()
	record, epoch, _ := owner.Claim(ctx, code)
	_, _, err := heir.Claim(ctx, code)
	is(t, err, room.ErrFenced)

	is(t, owner.TakeLease(ctx, "here:1", -time.Second), nil)
	_, _, err = heir.Claim(ctx, code)
	is(t, err, nil)
	record.Seq++
	is(t, owner.Commit(ctx, room.Change{Epoch: epoch, Record: record}), room.ErrFenced)
	if must(owner.RenewLease(ctx, time.Hour)) || must(owner.Owner(ctx, code)) != heir.Self() {
		t.Error("the old owner does not know that it lost the room")
	}
}

func TestALeaseThatWasRenewedSinceItWasSeenIsNotEnded(t *testing.T) {
	ctx, url := t.Context(), pgtest.Database(t)
	late, other := openNode(t, url), openNode(t, url)
	defer late.Close()
	defer other.Close()
	for _, renews := range []bool{true, false} {
		is(t, late.TakeLease(ctx, "here:1", time.Minute), nil)
		seen := must(other.Nodes(ctx))[0]
		if renews {
			must(late.RenewLease(ctx, time.Hour))
		}
		is(t, other.EndLeaseOf(ctx, seen), nil)
		if held := must(late.RenewLease(ctx, time.Hour)); held != renews {
			t.Errorf("having renewed: %v, it holds its lease: %v", renews, held)
		}
	}
}
