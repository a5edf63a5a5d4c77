"""The weighted score as a Spark application: score.py udf|arrow-udf|sql IN OUT."""

import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

WEIGHTS = (0.35, 0.35, 0.1, 0.1, 0.1)
JUDGES = [f"Judge{n}" for n in range(1, 6)]


def score(skill: str, a: int, b: int, c: int, d: int, e: int) -> tuple[str, float]:
    w1, w2, w3, w4, w5 = WEIGHTS
    return skill.upper(), w1 * a + w2 * b + w3 * c + w4 * d + w5 * e


def main() -> None:
    way, source, target = sys.argv[1:]
    rows = SparkSession.builder.getOrCreate().read.parquet(source)
    if way == "sql":
        terms = " + ".join(f"{weight}D * {judge}" for weight, judge in zip(WEIGHTS, JUDGES, strict=True))
        rows = rows.withColumns({"Skill": sql.upper("Skill"), "wAverage": sql.expr(terms)})
    else:
        # Otherwise Spark would call it a second time for the filter.
        udf = sql.udf(score, "Skill string, wAverage double", useArrow=way == "arrow-udf").asNondeterministic()
        rows = rows.withColumn("scored", udf("Skill", *JUDGES))
        rows = rows.withColumns({name: rows["scored"][name] for name in ("Skill", "wAverage")}).drop("scored")
    rows.where("wAverage >= 7").write.parquet(target)


if __name__ == "__main__":
    main()
