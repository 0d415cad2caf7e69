package main

import "golang.org/x/sys/windows"

// init turns on ANSI escapes in the classic Windows console. Otherwise the console prints them as
// text, which spoils the QR code.
func init() {
	var mode uint32
	if windows.GetConsoleMode(windows.Stdout, &mode) == nil {
		_ = windows.SetConsoleMode(windows.Stdout, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}
