package survey

import (
	"fmt"
	"strconv"
)

// Slurm reads the variables that sbatch(1) lists under OUTPUT ENVIRONMENT
// VARIABLES, through a function like os.Getenv.
type Slurm func(name string) string

// number returns a variable's value, or fallback if it is not set.
func (s Slurm) number(name string, fallback uint64) (uint64, error) {
	text := s(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%s is %q, not a whole number below 2^32", name, text)
	}
	return n, nil
}

// Shard returns the task's place in its job array, or Whole outside an array.
func (s Slurm) Shard() (Shard, error) {
	const prefix, advice = "SLURM_ARRAY_TASK_", "give each task its --shard I/N"
	if s(prefix+"ID") == "" {
		return Whole, nil
	}
	var id, least, most, count uint64
	for _, v := range []struct {
		name  string
		value *uint64
	}{{"ID", &id}, {"MIN", &least}, {"MAX", &most}, {"COUNT", &count}} {
		if s(prefix+v.name) == "" {
			return Shard{}, fmt.Errorf("%sID is set but %s is not; %s", prefix, prefix+v.name, advice)
		}
		var err error
		if *v.value, err = s.number(prefix+v.name, 0); err != nil {
			return Shard{}, err
		}
	}
	step, err := s.number(prefix+"STEP", 1)
	if err != nil {
		return Shard{}, err
	}
	step = max(step, 1)
	// In a list such as 0,6,16-32 these variables do not tell a task how many come before it.
	if id < least || id > most || (id-least)%step != 0 || (most-least)/step+1 != count {
		return Shard{}, fmt.Errorf("task %d of a Slurm array of %d tasks from %d to %d with step %d has no clear share; use an array such as 0-15 or 1-31:2, or %s",
			id, count, least, most, step, advice)
	}
	return Shard{(id - least) / step, count}, nil
}

// Threads returns the CPUs that the job was given, or 0 outside a job.
func (s Slurm) Threads() (uint64, error) {
	onNode, err := s.number("SLURM_CPUS_ON_NODE", 0)
	if err != nil {
		return 0, err
	}
	return s.number("SLURM_CPUS_PER_TASK", onNode)
}

// Memory returns a budget of half the job's memory, just as the usual default
// is half the machine's, or 0 if the job has no limit.
func (s Slurm) Memory() (uint64, error) {
	perCPU, err := s.number("SLURM_MEM_PER_CPU", 0)
	if err != nil {
		return 0, err
	}
	cpus, err := s.Threads()
	if err != nil {
		return 0, err
	}
	mebibytes, err := s.number("SLURM_MEM_PER_NODE", perCPU*max(cpus, 1))
	return min(mebibytes, 1<<40) << 20 / 2, err
}
