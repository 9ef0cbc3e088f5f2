// The real YuniKorn scheduler as a judge. It runs in this process and opens no socket.
//
//	run generate SEED COUNT   writes random cases with their answers, one JSON object a line
//	run answer                reads such lines and writes them back with fresh answers
//	run time                  reads one config and writes the nanoseconds to validate and to load it
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/apache/yunikorn-core/pkg/common/configs"
	"github.com/apache/yunikorn-core/pkg/common/security"
	"github.com/apache/yunikorn-core/pkg/log"
	"go.uber.org/zap"
)

func main() {
	flag.Parse()
	log.InitializeLogger(zap.NewNop(), &zap.Config{Level: zap.NewAtomicLevel()})
	// The first resolver is kept, so no config can make this process ask a directory server.
	security.GetUserGroupCache(configs.UserGroupResolver{}, nil, nil)

	out := bufio.NewWriter(os.Stdout)
	var err error
	switch flag.Arg(0) {
	case "generate":
		err = generateAll(flag.Arg(1), flag.Arg(2), json.NewEncoder(out))
	case "answer":
		err = answerAll(json.NewDecoder(os.Stdin), json.NewEncoder(out))
	case "time":
		err = timeLoad(out)
	default:
		err = errors.New("usage: run generate SEED COUNT | answer | time")
	}
	if err = errors.Join(err, out.Flush()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generateAll(seedText, countText string, out *json.Encoder) error {
	seed, err := strconv.ParseUint(seedText, 10, 64)
	if err != nil {
		return err
	}
	count, err := strconv.ParseUint(countText, 10, 64)
	for number := uint64(0); number < count && err == nil; number++ {
		err = out.Encode(judge(generate(seed, number)))
	}
	return err
}

func answerAll(in *json.Decoder, out *json.Encoder) error {
	for in.More() {
		var question Case
		if err := in.Decode(&question); err != nil {
			return err
		}
		if err := out.Encode(judge(question)); err != nil {
			return err
		}
	}
	return nil
}

// The median leaves out the first load, which also registers every queue's metrics.
func timeLoad(out io.Writer) error {
	config, err := io.ReadAll(os.Stdin)
	median := func(work func() error) time.Duration {
		samples := make([]time.Duration, 9)
		for at := range samples {
			began := time.Now()
			err = errors.Join(err, work())
			samples[at] = time.Since(began)
		}
		slices.Sort(samples)
		return samples[len(samples)/2]
	}
	validating := median(func() error { return validate(config) })
	loading := median(func() error { _, err := start(config); return err })
	fmt.Fprintln(out, validating.Nanoseconds(), loading.Nanoseconds())
	return err
}
