// Package protocol is the one source of tttd's wire format: the frames of the
// websocket, the bodies of the HTTP API, and the codes of errors and closes.
// It also reads what people type: room codes, names and room options.
//
// Later versions add fields, frame types and codes, so ignore what you do not know.
package protocol
