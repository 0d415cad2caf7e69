package runner

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	// Longer lines are cut.
	longestLine = 4096
	// timeToExit is for a program whose input has been closed.
	timeToExit = time.Second
	// linesUnread is how far a program may fall behind its input, beyond what the pipe holds.
	inputQueueSize = 16
)

var (
	errSilent  = errors.New("it gave no answer")
	errCrashed = errors.New("it crashed")
	errEnded   = errors.New("it ended")
)

// A process is somebody's running command, which talks in lines.
type process struct {
	osProcess *os.Process
	input     chan string
	// output is closed when the program closes its own, and exited once ending is set.
	output  chan string
	exited  chan struct{}
	exitErr error
	// forget ends the goroutines and the pipes.
	release context.CancelFunc
}

func start(command []string, stderr io.Writer) (*process, error) {
	cmd := exec.Command(command[0], command[1:]...)
	isolate(cmd)
	// With the library's own pipe, Wait would close it before the last line was read.
	stdout, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childEnd.Close()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childEnd, stderr, timeToExit
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the program: %w", err), stdout.Close())
	}

	ctx, release := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = stdout.Close() })
	p := &process{osProcess: cmd.Process, input: make(chan string, inputQueueSize), output: make(chan string), exited: make(chan struct{}), release: release}
	go p.write(stdin)
	go p.read(ctx, stdout)
	go func() {
		p.exitErr = cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

func (p *process) write(stdin io.WriteCloser) {
	defer stdin.Close()
	for text := range p.input {
		_, _ = io.WriteString(stdin, text) // a program that has ended is noticed by its reader
	}
}

// read takes CR, LF or both as the end of a line, and leaves out blank ones.
func (p *process) read(ctx context.Context, stdout io.Reader) {
	defer close(p.output)
	reader := bufio.NewReader(stdout)
	var line []byte
	for ended := false; !ended; {
		c, err := reader.ReadByte()
		ended = err != nil
		if !ended && c != '\r' && c != '\n' {
			if len(line) < longestLine {
				line = append(line, c)
			}
			continue
		}
		if text := strings.TrimSpace(strings.TrimPrefix(string(line), "\uFEFF")); text != "" {
			select {
			case p.output <- text:
			case <-ctx.Done():
				return
			}
		}
		line = line[:0]
	}
}

// send never blocks. A program that reads nothing gives no answer either.
func (p *process) send(text string) {
	select {
	case p.input <- text:
	default:
	}
}

// unread returns a line that is waiting, if there is one.
func (p *process) unread() (line string, ok bool) {
	select {
	case line, ok = <-p.output:
	default:
	}
	return line, ok
}

// next returns a line, or says that the program has ended or is silent.
func (p *process) next(ctx context.Context) (string, error) {
	select {
	case line, open := <-p.output:
		if open {
			return line, nil
		}
	case <-ctx.Done():
		return "", errSilent
	}
	select {
	case <-p.exited:
	case <-time.After(timeToExit):
		return "", fmt.Errorf("%w, or closed its standard output", errEnded)
	}
	if p.exitErr == nil {
		return "", fmt.Errorf("%w. It must keep reading until its input does", errEnded)
	}
	return "", fmt.Errorf("%w: %s", errCrashed, p.exitErr.Error()) // its exit code is not ours
}

// stop gives it a moment to end by itself, and then kills it and whatever it has started.
func (p *process) stop(grace time.Duration) {
	close(p.input)
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	kill(p.osProcess)
	<-p.exited
	p.release()
}
