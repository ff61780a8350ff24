package survey

import (
	"strings"
	"testing"
)

// environment reads NAME=VALUE words, each name without the prefix.
func environment(prefix, words string) Slurm {
	variables := map[string]string{}
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word, "=")
		variables[prefix+name] = value
	}
	return func(name string) string { return variables[name] }
}

func TestSlurmShard(t *testing.T) {
	for words, want := range map[string]string{
		"":                                  "0/1",
		"ID=0 MIN=0 MAX=15 STEP=1 COUNT=16": "0/16",
		"ID=4 MIN=1 MAX=4 COUNT=4":          "3/4",
		"ID=7 MIN=3 MAX=11 STEP=4 COUNT=3":  "1/3",
		"ID=12 MIN=0 MAX=15 STEP=4 COUNT=4": "3/4",
		"ID=7 MIN=7 MAX=7 STEP=1 COUNT=1":   "0/1",
		"ID=6 MIN=0 MAX=32 STEP=1 COUNT=19": "no clear share",
		"ID=8 MIN=3 MAX=11 STEP=4 COUNT=3":  "no clear share",
		"ID=2 MIN=3 MAX=5 STEP=1 COUNT=3":   "no clear share",
		"ID=2":                              "SLURM_ARRAY_TASK_MIN is not",
		"ID=two MIN=0 MAX=3 STEP=1 COUNT=4": `SLURM_ARRAY_TASK_ID is "two"`,
		"ID=2 MIN=0 MAX=3 STEP=-1 COUNT=4":  `SLURM_ARRAY_TASK_STEP is "-1"`,
	} {
		shard, err := environment("SLURM_ARRAY_TASK_", words).Shard()
		if err == nil && shard.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", words, shard, err, want)
		}
	}
}

func TestSlurmResources(t *testing.T) {
	for words, want := range map[string][2]uint64{
		"": {0, 0},
		"CPUS_ON_NODE=8 CPUS_PER_TASK=4 MEM_PER_NODE=4096": {4, 2 << 30},
		"CPUS_ON_NODE=8 MEM_PER_CPU=1024":                  {8, 4 << 30},
		"CPUS_PER_TASK=2 MEM_PER_NODE=0":                   {2, 0},
	} {
		slurm := environment("SLURM_", words)
		threads, threadsErr := slurm.Threads()
		memory, memoryErr := slurm.Memory()
		if got := [2]uint64{threads, memory}; got != want || threadsErr != nil || memoryErr != nil {
			t.Errorf("%s: got %v, %v, %v; want %v", words, got, threadsErr, memoryErr, want)
		}
	}
	if _, err := environment("SLURM_", "MEM_PER_NODE=lots").Memory(); err == nil {
		t.Error("accepted memory that is no number")
	}
}
