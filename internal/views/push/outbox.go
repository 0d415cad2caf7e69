package push

import (
	"context"
	"sync"

	"tttd/internal/process/panics"
	"tttd/internal/storage/store"
	"tttd/internal/views/call"
)

// maxQueue is how many pushes may wait for one device. Beyond that, the oldest pushes are dropped.
const maxQueue = 20

// An outbox sends each device's pushes in order. Each device has its own goroutine, so a slow push
// service delays no other device.
type outbox struct {
	sender  *sender
	sending sync.WaitGroup

	mu sync.Mutex
	// queues has the waiting messages, by device. A device has a key while its goroutine runs.
	queues map[string][]message
}

// A message is one push: it tells one device of one call, such as a move to make.
type message struct {
	to   store.Subscription
	call call.Call
}

func newOutbox(p *Pusher) *outbox {
	return &outbox{sender: newSender(p), queues: map[string][]message{}}
}

// add queues a call's push for a device. It never blocks.
func (o *outbox) add(ctx context.Context, to store.Subscription, c call.Call) {
	o.mu.Lock()
	defer o.mu.Unlock()
	queue, isRunning := o.queues[to.Device]
	o.queues[to.Device] = append(queue[max(0, len(queue)+1-maxQueue):], message{to, c})
	if !isRunning {
		o.sending.Go(func() { o.drain(ctx, to.Device) })
	}
}

func (o *outbox) drain(ctx context.Context, device string) {
	for {
		next, found := o.take(device)
		if !found {
			return
		}
		if err := panics.Catch(func() error { return o.sender.send(ctx, next) }); err != nil && ctx.Err() == nil {
			o.sender.Logger.Warn("cannot push", "error", err)
		}
	}
}

func (o *outbox) take(device string) (next message, found bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	queue := o.queues[device]
	if len(queue) == 0 {
		delete(o.queues, device)
		return message{}, false
	}
	o.queues[device] = queue[1:]
	return queue[0], true
}
