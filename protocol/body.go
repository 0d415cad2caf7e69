package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"tttd/protocol/typing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeBody reads a JSON request body into the struct that v points to. An empty body leaves the
// struct unchanged, and a byte order mark is honoured. Unknown keys are refused. A failure is an
// [*Error] with the given code, and names the key at fault.
func DecodeBody(body []byte, code Code, v any) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	text = bytes.TrimSpace(text)
	if err == nil && len(text) == 0 {
		return nil
	}
	if err != nil || !json.Valid(text) {
		return Errorf(code, `the body must be one JSON object, with keys and strings in straight double quotes`)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(v)
	if err == nil {
		return nil
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return Errorf(code, "%.100s", strings.Replace(err.Error(), "json: unknown field", "unknown key", 1))
	case wrong.Field == "":
		return Errorf(code, "the body must be one JSON object")
	}
	return Errorf(code, "%q must be %s", lastSegment(wrong.Field), describe(wrong.Type))
}

func lastSegment(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// describe says in plain words what JSON a Go type expects, for an error message.
func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.String:
		return "a string"
	case reflect.Slice:
		return "a list"
	case reflect.Struct:
		return "an object"
	}
	return "a whole number, without quotes"
}

// choose replaces *typed with the allowed value that it spells, in any letter case. An empty value
// becomes the first allowed value. Anything else fails with the given code, naming the key.
func choose[T ~string](code Code, key string, typed *T, allowed ...T) error {
	names := make([]string, len(allowed))
	for i, value := range allowed {
		if *typed == "" || strings.EqualFold(typing.Plain(string(*typed)), typing.Plain(string(value))) {
			*typed = value
			return nil
		}
		names[i] = string(value)
	}
	return Errorf(code, "%q cannot be %.40q: use one of %s", key, *typed, strings.Join(names, ", "))
}

// A rule is one check on options: whether they break it, and the message to give if they do.
type rule struct {
	broken  bool
	message string
}

// firstBroken returns a bad_options error for the first rule that is broken, or nil.
func firstBroken(rules ...rule) error {
	for _, r := range rules {
		if r.broken {
			return Errorf(CodeBadOptions, "%s", r.message)
		}
	}
	return nil
}
