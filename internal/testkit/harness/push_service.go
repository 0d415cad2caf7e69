package harness

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	endian "encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"tttd/internal/app"
)

// A PushService is a fake Web Push service. It fails the test at any message that a real service
// would refuse: see RFC 8030, 8291 and 8292, and the limits of Apple and Mozilla.
type PushService struct {
	t testing.TB

	mu     sync.Mutex
	phones map[string]*Subscriber // by endpoint
	tokens map[string]bool
}

// A Subscriber is one browser's subscription to a [PushService], with the messages it has received.
type Subscriber struct {
	service   *PushService
	key       *ecdh.PrivateKey
	auth      []byte
	serverKey string
	received  []PushMessage
	// refuse, if set, answers in place of the service.
	refuse func(http.ResponseWriter)
	tries  int
}

// A PushMessage is a message that a [Subscriber] has received and decrypted.
type PushMessage struct {
	Call, Room, Text string
	TTL              time.Duration
	// Sender is the subject of the VAPID token.
	Sender string
	// At is when the message arrived.
	At time.Time
}

// largestPush is about the most bytes that Firefox on Android takes in one message.
const largestPush = 2800

// NewPushService returns a service with no subscribers.
func NewPushService(t testing.TB) *PushService {
	return &PushService{t: t, phones: map[string]*Subscriber{}, tokens: map[string]bool{}}
}

// Configure is an option that makes a server send its pushes to this service.
func (service *PushService) Configure(c *app.Config) { c.PushClient = &http.Client{Transport: service} }

// Subscribe makes a subscription and registers it for the player with the token, as a page does.
// Headers are names and values in turn.
func (service *PushService) Subscribe(s Server, token string, headers ...string) *Subscriber {
	s.Helper()
	phone := &Subscriber{service: service, key: Must(ecdh.P256().GenerateKey(rand.Reader)), auth: []byte(rand.Text()[:16])}
	phone.serverKey = Decode[string](s.Get("/api/screens/push"))
	endpoint, encode := "https://push.example/"+rand.Text(), base64.RawURLEncoding.EncodeToString
	service.mu.Lock()
	service.phones[endpoint] = phone
	service.mu.Unlock()
	body := fmt.Sprintf(`{"endpoint":%q,"keys":{"p256dh":%q,"auth":%q},"language":"en"}`, endpoint, encode(phone.key.PublicKey().Bytes()), encode(phone.auth))
	Equal(s, s.Request("POST", "/api/screens/push", body, append(headers, "Authorization", "Bearer "+token)...).Outcome(), "204")
	return phone
}

// DistinctTokens counts the different VAPID tokens that the service has been sent.
func (service *PushService) DistinctTokens() int {
	service.mu.Lock()
	defer service.mu.Unlock()
	return len(service.tokens)
}

// RoundTrip implements [http.RoundTripper]. It checks one push, and delivers it to its subscriber.
func (service *PushService) RoundTrip(request *http.Request) (*http.Response, error) {
	service.mu.Lock()
	defer service.mu.Unlock()
	phone, w := service.phones[request.URL.String()], httptest.NewRecorder()
	phone.tries++
	service.tokens[request.Header.Get("Authorization")] = true
	if message, err := phone.accept(request); err != nil {
		service.t.Errorf("the push service refuses a message: %v", err)
		w.WriteHeader(http.StatusBadRequest)
	} else if phone.refuse != nil {
		phone.refuse(w)
	} else {
		phone.received = append(phone.received, message)
		w.WriteHeader(http.StatusCreated)
	}
	response := w.Result()
	response.Request = request
	return response, nil
}

// accept checks a request as a push service does, and decrypts it as a browser does.
func (phone *Subscriber) accept(request *http.Request) (message PushMessage, err error) {
	body := Must(io.ReadAll(request.Body))
	seconds, err := strconv.ParseUint(request.Header.Get("TTL"), 10, 31)
	switch {
	case err != nil:
		return message, fmt.Errorf("its TTL: %w", err)
	case len(body) > largestPush:
		return message, fmt.Errorf("it has %d bytes", len(body))
	case request.Header.Get("Content-Encoding") != "aes128gcm":
		return message, errors.New("its encoding is not aes128gcm")
	}
	message.TTL, message.At = time.Duration(seconds)*time.Second, time.Now()
	if message.Sender, err = phone.senderOf(request); err != nil {
		return message, err
	}
	text, err := phone.decrypt(body)
	if err != nil {
		return message, err
	}
	err = json.Unmarshal(text, &message)
	return message, err
}

// senderOf checks a request's VAPID token, and returns its subject.
func (phone *Subscriber) senderOf(request *http.Request) (string, error) {
	signed, key, _ := strings.Cut(strings.TrimPrefix(request.Header.Get("Authorization"), "vapid t="), ", k=")
	if key != phone.serverKey {
		return "", errors.New("it is signed with another key than the subscription's")
	}
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(signed, &claims, func(*jwt.Token) (any, error) {
		return ecdsa.ParseUncompressedPublicKey(elliptic.P256(), Must(base64.RawURLEncoding.DecodeString(key)))
	}, jwt.WithValidMethods([]string{"ES256"}), jwt.WithAudience("https://"+request.URL.Host), jwt.WithExpirationRequired())
	if err != nil {
		return "", err
	}
	if time.Until(claims.ExpiresAt.Time) > 24*time.Hour {
		return "", errors.New("its token lasts over a day")
	}
	address, isMail := strings.CutPrefix(claims.Subject, "mailto:")
	if isMail {
		_, err = mail.ParseAddress(address)
	}
	if err != nil || !isMail && !strings.HasPrefix(address, "https://") || strings.Contains(address, "localhost") {
		return "", fmt.Errorf("its sender is %q", claims.Subject)
	}
	return claims.Subject, nil
}

func (phone *Subscriber) decrypt(body []byte) ([]byte, error) {
	const keyAt, recordAt = 21, 86
	salt, recordSize, theirs, record := body[:16], endian.BigEndian.Uint32(body[16:]), body[keyAt:recordAt], body[recordAt:]
	if len(record) > int(recordSize) {
		return nil, errors.New("it has more than one record")
	}
	shared := Must(phone.key.ECDH(Must(ecdh.P256().NewPublicKey(theirs))))
	secret := Must(hkdf.Key(sha256.New, shared, phone.auth, "WebPush: info\x00"+string(phone.key.PublicKey().Bytes())+string(theirs), 32))
	key := Must(hkdf.Key(sha256.New, secret, salt, "Content-Encoding: aes128gcm\x00", 16))
	nonce := Must(hkdf.Key(sha256.New, secret, salt, "Content-Encoding: nonce\x00", 12))
	padded, err := Must(cipher.NewGCM(Must(aes.NewCipher(key)))).Open(nil, nonce, record, nil)
	return bytes.TrimSuffix(bytes.TrimRight(padded, "\x00"), []byte{2}), err
}

// Messages returns what the subscriber has received, oldest first.
func (phone *Subscriber) Messages() []PushMessage {
	phone.service.mu.Lock()
	defer phone.service.mu.Unlock()
	return slices.Clone(phone.received)
}

// Texts returns the texts of the received messages, joined by "; ".
func (phone *Subscriber) Texts() string {
	var texts []string
	for _, message := range phone.Messages() {
		texts = append(texts, message.Text)
	}
	return strings.Join(texts, "; ")
}

// RefuseWith makes the service refuse every later push to this subscriber with the given response.
// It returns a function that counts the attempts since.
func (phone *Subscriber) RefuseWith(status int, retryAfter, reason string) (tries func() int) {
	phone.service.mu.Lock()
	defer phone.service.mu.Unlock()
	phone.tries = 0
	phone.refuse = func(w http.ResponseWriter) {
		w.Header().Set("Retry-After", retryAfter)
		http.Error(w, reason, status)
	}
	return func() int {
		phone.service.mu.Lock()
		defer phone.service.mu.Unlock()
		return phone.tries
	}
}
