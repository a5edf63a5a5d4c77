flow: flow.yaml
cases:
  - name: gives what apply gave
    want: {path: applied.csv}
