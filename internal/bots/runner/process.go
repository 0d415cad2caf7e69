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
	// longestLine is how many bytes of a line of output are kept. The rest is dropped.
	longestLine = 4096
	// timeToExit is how long a program has to exit once its input or its output is closed.
	timeToExit = time.Second
	// inputQueueSize is how many messages may wait for a program to read them, beyond what the pipe
	// holds.
	inputQueueSize = 16
)

var (
	errSilent  = errors.New("it gave no answer")
	errCrashed = errors.New("it crashed")
	errEnded   = errors.New("it ended")
)

// A process is a running program, which is sent text and answers in lines.
type process struct {
	// kill ends the program and all that it has started.
	kill  func()
	input chan string
	// output has the program's lines, and is closed when the program closes its standard output.
	output chan string
	// exited is closed when the program has exited, after exitErr has been set.
	exited  chan struct{}
	exitErr error
	// release closes the output pipe, and ends the goroutine that reads it.
	release context.CancelFunc
}

// A Command returns a new [exec.Cmd] for each run of a program.
type Command func() *exec.Cmd

// Directly returns the command that runs a program, which is the first of the words, with the rest
// as its arguments.
func Directly(words []string) Command {
	return func() *exec.Cmd { return exec.Command(words[0], words[1:]...) }
}

// InShell returns the command that has the system's shell run a command line.
func InShell(line string) Command {
	return func() *exec.Cmd { return inShell(line) }
}

func start(command Command, stderr io.Writer) (*process, error) {
	cmd := command()
	// With cmd.StdoutPipe, Wait would close the pipe before the last line was read.
	stdout, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childEnd.Close()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childEnd, stderr, timeToExit
	var kill func()
	stdin, err := cmd.StdinPipe()
	if err == nil {
		kill, err = startGroup(cmd)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the program: %w", err), stdout.Close())
	}

	ctx, release := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = stdout.Close() })
	p := &process{kill: kill, input: make(chan string, inputQueueSize), output: make(chan string), exited: make(chan struct{}), release: release}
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
		// If the program has ended, reading its output finds that out.
		_, _ = io.WriteString(stdin, text)
	}
}

// read passes the program's lines to p.output, and leaves out blank lines. CR, LF or both end a
// line.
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

// send queues text for the program's input, and never blocks. If the queue is full the text is
// dropped: a program that reads nothing will fail anyway, by giving no answer.
func (p *process) send(text string) {
	select {
	case p.input <- text:
	default:
	}
}

// unread returns a line of output that is already waiting, if there is such a line.
func (p *process) unread() (line string, ok bool) {
	select {
	case line, ok = <-p.output:
	default:
	}
	return line, ok
}

// next waits for the program's next line. It fails with errSilent if the context ends first, and
// with errEnded or errCrashed if the program's output does.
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
	// exitErr is not wrapped, so that the program's exit code does not become tttd's.
	return "", fmt.Errorf("%w: %s", errCrashed, p.exitErr.Error())
}

// stop closes the program's input, gives it grace to exit by itself, and then kills it and whatever
// it has started.
func (p *process) stop(grace time.Duration) {
	close(p.input)
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	p.kill()
	<-p.exited
	p.release()
}
