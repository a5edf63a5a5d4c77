// Package regex matches regular expressions with the syntax and meaning of java.util.regex.
//
// [Compile] parses a pattern into a small tree in which flags, escapes and properties have all become
// explicit sets of code points. A [Matcher] then runs that tree in the cheapest way that gives Java's answer:
//
//   - as a plan, with no engine, when backtracking could never change the result, or is only ever into a run
//     of characters, a choice or an innermost repeat, and stays within a multiple of the text's length. It may
//     refer back to a group that is sure to be set;
//   - on regexp2, a backtracking engine, when the pattern and the text's length bound the work;
//   - otherwise on the standard regexp, which takes linear time, if that can express the pattern;
//   - otherwise on regexp2 under a deadline, past which the matcher panics with a limit error.
//
// Texts are as in package text, and positions are byte offsets. Java can stop between the halves of a
// four-byte character, for instance after an empty match. That position is the offset of the character's
// third byte, which [Slice], [AppendSlice] and [Halfway] understand.
package regex
