// Checks checkpoints and proofs with Go's sumdb packages, which share no code with Adjutant.
// It reads a JSON array of claims, and prints "accept" or "reject" for each.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

type event struct {
	Position, Time   int64
	Audience, Author string
	Salt, Payload    []byte
}

// A claim says that the checkpoint holds the event, or else that it extends the older checkpoint.
type claim struct {
	Key, Checkpoint, Older string
	Event                  *event
	Proof                  []tlog.Hash
}

// leaf follows the table in docs/storage.md.
func (e event) leaf() []byte {
	var leaf bytes.Buffer
	for _, field := range []interface{}{
		uint8(1), e.Position, e.Time,
		uint16(len(e.Audience)), []byte(e.Audience),
		uint16(len(e.Author)), []byte(e.Author),
		sha256.Sum256(append(e.Salt, e.Payload...)),
	} {
		if err := binary.Write(&leaf, binary.BigEndian, field); err != nil {
			log.Fatal(err)
		}
	}
	return leaf.Bytes()
}

func open(checkpoint, key string) (tree tlog.Tree, err error) {
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return tree, err
	}
	opened, err := note.Open([]byte(checkpoint), note.VerifierList(verifier))
	if err != nil {
		return tree, err
	}
	lines := strings.Split(opened.Text, "\n")
	if len(lines) < 4 {
		return tree, errors.New("not a checkpoint")
	}
	if tree.N, err = strconv.ParseInt(lines[1], 10, 64); err != nil {
		return tree, err
	}
	tree.Hash, err = tlog.ParseHash(lines[2])
	return tree, err
}

func (c claim) check() error {
	tree, err := open(c.Checkpoint, c.Key)
	if err != nil {
		return err
	}
	if c.Event != nil {
		leaf := tlog.RecordHash(c.Event.leaf())
		return tlog.CheckRecord(c.Proof, tree.N, tree.Hash, c.Event.Position-1, leaf)
	}
	older, err := open(c.Older, c.Key)
	if err != nil {
		return err
	}
	return tlog.CheckTree(c.Proof, tree.N, tree.Hash, older.N, older.Hash)
}

func main() {
	var claims []claim
	if err := json.NewDecoder(os.Stdin).Decode(&claims); err != nil {
		log.Fatal(err)
	}
	for _, c := range claims {
		if c.check() == nil {
			fmt.Println("accept")
		} else {
			fmt.Println("reject")
		}
	}
}
