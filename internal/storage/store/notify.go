package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	notifyChannel = "tttd_events"
	// A listener that has heard nothing for this long checks that its connection is alive.
	listenerSilence = 5 * time.Second
)

// Notify sends a text to every node that is in [NodeStore.Listen], including this node.
func (s NodeStore) Notify(ctx context.Context, text string) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	_, err := s.db.ExecContext(ctx, `SELECT pg_notify($1, $2)`, notifyChannel, text)
	return err
}

// Listen receives the texts of [NodeStore.Notify] on a connection of its own. It calls onListening
// once, and then onText for each text, until the connection or the context ends.
func (s NodeStore) Listen(ctx context.Context, onListening func(), onText func(string)) error {
	conn, err := pgx.ConnectConfig(ctx, s.postgres)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	err = withTimeout(ctx, writeTimeout, func(ctx context.Context) error {
		_, err := conn.Exec(ctx, `LISTEN `+notifyChannel)
		return err
	})
	if err != nil {
		return err
	}
	onListening()
	for {
		err := withTimeout(ctx, listenerSilence, func(ctx context.Context) error {
			notification, err := conn.WaitForNotification(ctx)
			if notification != nil {
				onText(notification.Payload)
			}
			return err
		})
		if pgconn.Timeout(err) {
			err = withTimeout(ctx, writeTimeout, conn.Ping)
		}
		if err != nil {
			return err
		}
	}
}

func withTimeout(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return work(ctx)
}
