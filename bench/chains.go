package main

func init() {
	types := map[string]string{"Id": "BIGINT", "Qty": "INTEGER", "Price": "DECIMAL(9, 2)", "Discount": "DECIMAL(3, 2)"}
	comparisons["chains"] = racingFlows("Flows of many scripts", "chains", types, "scripts.yaml", "branches.yaml")
}
