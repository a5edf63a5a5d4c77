// Runs a script on Rhino as Kettle's step does: compiled once to bytecode, with one scope for all rows, and with only
// the fields that it names bound.
// Arguments: the script, the start script or "", the input, the output, the output's columns, the columns that are
// numbers, and any number of -p NAME=VALUE.

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;

public class RunRhino {
    static void define(Scriptable scope, String name, Function<Object[], Object> body) {
        scope.put(name, scope, new LambdaFunction(scope, name, 1, (context, top, self, args) -> body.apply(args)));
    }

    /** Adds those of Kettle's functions and constants that the workloads use. */
    static void addFunctions(Scriptable scope, Map<String, String> params) {
        define(scope, "upper", a -> Context.toString(a[0]).toUpperCase());
        define(scope, "trim", a -> Context.toString(a[0]).trim());
        define(scope, "substr", a -> Context.toString(a[0]).substring((int) Context.toNumber(a[1])));
        define(scope, "indexOf", a -> Context.toString(a[0]).indexOf(Context.toString(a[1])));
        define(scope, "str2num", a -> Double.parseDouble(Context.toString(a[0])));
        define(scope, "getVariable", a -> params.getOrDefault(Context.toString(a[0]), Context.toString(a[1])));
        scope.put("CONTINUE_TRANSFORMATION", scope, 0);
        scope.put("SKIP_TRANSFORMATION", scope, 1);
    }

    public static void main(String[] args) throws Exception {
        Map<String, String> params = new HashMap<>();
        for (int i = 7; i < args.length; i += 2) {
            String[] pair = args[i].split("=", 2);
            if (args[i - 1].equals("-p")) {
                params.put(pair[0], pair[1]);
            }
        }
        Context context = Context.enter();
        context.setOptimizationLevel(9);
        Scriptable scope = context.initStandardObjects();
        addFunctions(scope, params);
        if (!args[1].isEmpty()) {
            context.evaluateString(scope, Files.readString(Path.of(args[1])), args[1], 1, null);
        }
        String source = Files.readString(Path.of(args[0]));
        Script script = context.compileString(source, args[0], 1, null);

        CsvParserSettings reading = new CsvParserSettings();
        reading.trimValues(false);
        reading.getFormat().setLineSeparator("\n");
        CsvParser parser = new CsvParser(reading);
        parser.beginParsing(new File(args[2]), "UTF-8");
        String[] header = parser.parseNext(), columns = args[4].split(",");

        CsvWriterSettings writing = new CsvWriterSettings();
        writing.trimValues(false);
        writing.setQuoteEscapingEnabled(true);
        writing.getFormat().setLineSeparator("\n");
        CsvWriter writer = new CsvWriter(Files.newBufferedWriter(Path.of(args[3])), writing);
        writer.writeRow(columns);

        List<String> numbers = Arrays.asList(args[5].split(","));
        boolean[] used = new boolean[header.length], numeric = new boolean[header.length], output = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            output[i] = i >= header.length || Pattern.compile("\\b" + columns[i] + " = ").matcher(source).find();
            if (i < header.length) {
                used[i] = Pattern.compile("\\b" + header[i] + "\\b").matcher(source).find();
                numeric[i] = numbers.contains(header[i]);
            }
        }
        String[] cells = new String[columns.length];
        for (String[] row = parser.parseNext(); row != null; row = parser.parseNext()) {
            for (int i = 0; i < header.length; i++) {
                if (used[i]) {
                    scope.put(header[i], scope, numeric[i] && row[i] != null ? (Object) Double.parseDouble(row[i]) : row[i]);
                }
            }
            script.exec(context, scope);
            if (scope.get("trans_Status", scope) instanceof Number status && status.intValue() != 0) {
                continue;
            }
            for (int i = 0; i < columns.length; i++) {
                Object value = output[i] ? scope.get(columns[i], scope) : row[i];
                cells[i] = value == null || Undefined.isUndefined(value) ? null : Context.toString(value);
            }
            writer.writeRow(cells);
        }
        writer.close();
    }
}
