// Highlighting.

import { javascriptLanguage } from '@codemirror/lang-javascript';
import { PostgreSQL, sql } from '@codemirror/lang-sql';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from '@codemirror/language';
import { groovy } from '@codemirror/legacy-modes/mode/groovy';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import type { Syntax } from '../api/types';

const words = (text: string) => text.split(/\s+/);

export const keywords: Partial<Record<Syntax, string[]>> = {
  groovy: words(`as break case catch continue def default else false finally for if import in instanceof new null return
    switch throw true try while`),
  javascript: words(`break case catch const continue default else false finally for function if instanceof let new null
    return switch throw true try typeof undefined var while`),
  focus: words(`ALL AND CONTAINS DECODE DEFAULT DEFINE DESCRIPTION ELSE END EQ FILE FROM FUNCTION GE GT IF IN IS LAST LE LIKE
    LT MISSING NE NEEDS NOT OFF OMITS ON OR SET SOME THEN TO`),
  phixscript: words('break continue do forEach if in switch while'),
};

/** Each rule is a pattern and the tag of what it matches. The first to match wins. */
type Rules = [RegExp, string][];

function scan(stream: StringStream, rules: Rules, isKeyword: (word: string) => boolean): string | null {
  if (stream.eatSpace()) return null;
  for (const [pattern, tag] of rules) if (stream.match(pattern)) return tag;
  if (stream.match(/^\d+(\.\d+)?/)) return 'number';
  if (stream.match(/^\w+/)) {
    return isKeyword(stream.current()) ? 'keyword' : stream.match(/^\s*\(/, false) ? 'variableName.function' : 'variableName';
  }
  stream.next();
  return 'operator';
}

const focusRules: Rules = [
  [/^'(''|[^'])*'?/, 'string'],
  [/^"[^"]*"?/, 'variableName'],
  [/^&&?\w+/, 'atom'],
  [/^\/([ADFIPMX]\d+(\.\d+)?\w*|H?[YMD]{2,}\w*|STRING|TX\d+)\b/, 'typeName'],
];

const focus = StreamLanguage.define({
  languageData: { commentTokens: { line: '-*' } },
  token(stream) {
    if (stream.sol() && stream.match(/^\s*-\*.*/)) return 'comment';
    if (stream.sol() && stream.match(/^-[A-Z]+/i)) return 'meta';
    return scan(stream, focusRules, (word) => !!keywords.focus?.includes(word.toUpperCase()));
  },
});

const phixRules: Rules = [
  [/^\/\/.*/, 'comment'],
  [/^"(\\.|[^"])*"?|^'(\\.|[^'])*'?/, 'string'],
  [/^\$+\w+/, 'typeName'],
  [/^_\w+/, 'atom'],
];

const phixscript = StreamLanguage.define({
  languageData: { commentTokens: { line: '//' } },
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (!state.inComment && !stream.match('/*')) return scan(stream, phixRules, (word) => !!keywords.phixscript?.includes(word));
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return 'comment';
  },
});

export function languageOf(syntax: Syntax): Extension {
  const all = { focus, phixscript, groovy: StreamLanguage.define(groovy), javascript: javascriptLanguage, text: [] };
  return syntax === 'sql' ? sql({ dialect: PostgreSQL, upperCaseKeywords: true }) : syntax === 'yaml' ? yaml() : all[syntax];
}

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.keyword, tags.meta], class: 'code-keyword' },
    { tag: [tags.string, tags.regexp], class: 'code-string' },
    { tag: [tags.number, tags.atom, tags.bool, tags.null], class: 'code-number' },
    { tag: tags.comment, class: 'code-comment' },
    { tag: tags.typeName, class: 'code-type' },
    { tag: [tags.function(tags.variableName), tags.propertyName], class: 'code-function' },
  ]),
);

/** The variables that a Kettle script declares outside its functions, as Get variables lists them. */
export function declaredVariables(code: string): string[] {
  const names = new Set<string>();
  javascriptLanguage.parser.parse(code).iterate({
    enter(node) {
      if (/Function|Class|Catch/.test(node.name)) return false;
      if (node.name !== 'VariableDefinition') return;
      const declaration = node.node.parent;
      const isVisible = declaration?.firstChild?.name === 'var' || declaration?.parent?.name === 'Script';
      const holdsFunction = /Function/.test(node.node.nextSibling?.nextSibling?.name ?? '');
      if (isVisible && !holdsFunction) names.add(code.slice(node.from, node.to));
    },
  });
  return [...names];
}
