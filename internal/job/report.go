package job

import "github.com/rowsmith/rowsmith/internal/plan"

type reportJSON struct {
	plan.ReportJSON
	Tasks []taskJSON `json:"tasks"`
}

type taskJSON struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	plan.ReportJSON
}

func describe(result *Result, failure error) reportJSON {
	report := reportJSON{ReportJSON: plan.Describe(&plan.Result{Elapsed: result.Elapsed}, failure)}
	for _, t := range result.Tasks {
		counts := plan.Result{Elapsed: t.Elapsed}
		if t.Flow != nil {
			counts.Steps = t.Flow.Steps
		}
		task := taskJSON{t.Name, t.Status, t.Why, plan.Describe(&counts, t.Err)}
		task.OK = t.Status == Succeeded
		report.Tasks = append(report.Tasks, task)
	}
	return report
}
