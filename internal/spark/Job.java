package rowsmith;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;
import scala.runtime.AbstractFunction2;
import scala.runtime.BoxedUnit;

/** The two ends of a Spark job whose middle is rowsmith's workers: what feeds them, and what stores all that they give. */
public class Job extends AbstractFunction2 {
    /** FAILED starts the result of a task that makes those of the later ones needless. */
    static final String FAILED = "!";

    private SparkContext context;
    private String[] results;
    /** The first tasks, up to settled, have their results, and none has failed. */
    private int settled;
    private boolean failed;

    /** Returns a partition for each task, with a row for each of its pieces. */
    public RDD feed(JavaSparkContext context, String tasks, Files files) {
        List all = Arrays.asList((Object[]) tasks.split("\n"));
        return context.parallelize(all, all.size()).flatMap(new Pieces(files, null)).rdd();
    }

    /** Returns the tasks' results, up to the first that has failed. With a keeper, what they give goes there and to no file. */
    public String run(RDD given, Files files, VoidFunction2 keeper) throws Exception {
        context = given.sparkContext();
        results = new String[given.getNumPartitions()];
        ClassTag tag = ClassTag$.MODULE$.apply(String.class);
        try {
            context.runJob(given, (scala.Function1) new Store(files, keeper), (scala.Function2) this, tag);
        } catch (Exception e) {
            synchronized (this) {
                if (!failed) {
                    throw e;
                }
            }
        }
        synchronized (this) {
            return String.join("\n", (Iterable) Arrays.asList((Object[]) results).subList(0, failed ? settled + 1 : settled)).replace(FAILED, "");
        }
    }

    /** Takes a task's result. A failure ends the job once no earlier task can fail any more. */
    public synchronized Object apply(Object task, Object result) {
        results[((Integer) task).intValue()] = (String) result;
        while (!failed && settled < results.length && results[settled] != null) {
            failed = results[settled].startsWith(FAILED);
            if (failed) {
                context.cancelAllJobs();
            } else {
                settled++;
            }
        }
        return BoxedUnit.UNIT;
    }
}

/** The pieces of a task, which have blanks between them. Each is bytes, or else PATH:OFFSET:LENGTH. Bytes and paths are in Base64. */
class Pieces implements FlatMapFunction, Iterator {
    private final Files files;
    private final String[] pieces;
    private int next;

    Pieces(Files files, String[] pieces) {
        this.files = files;
        this.pieces = pieces;
    }

    public Iterator call(Object task) {
        return new Pieces(files, ((String) task).split(" "));
    }

    public boolean hasNext() {
        return next < pieces.length;
    }

    public Object next() {
        String[] piece = pieces[next++].split(":");
        byte[] data = Base64.getDecoder().decode(piece[0]);
        try {
            if (piece.length > 1) {
                data = files.read(new String(data, "UTF-8"), Long.parseLong(piece[1]), Integer.parseInt(piece[2]));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new GenericInternalRow(new Object[] {data});
    }
}

/** Stores a worker's rows: a flag, a path and bytes. The flag says that more of the file follows. With no path, it says that the task failed. */
class Store extends AbstractFunction1 implements Serializable {
    private final Files files;
    private final VoidFunction2 keeper;

    Store(Files files, VoidFunction2 keeper) {
        this.files = files;
        this.keeper = keeper;
    }

    public Object apply(Object partition) {
        Map open = new HashMap();
        String result = "";
        try {
            for (scala.collection.Iterator rows = (scala.collection.Iterator) partition; rows.hasNext(); ) {
                InternalRow row = (InternalRow) rows.next();
                boolean flag = row.getLong(0) != 0;
                String path = new String(row.getBinary(1), "UTF-8");
                TaskContext.get().killTaskIfInterrupted();
                if (path.isEmpty()) {
                    result = (flag ? Job.FAILED : "") + Base64.getEncoder().encodeToString(row.getBinary(2));
                } else if (keeper != null) {
                    keeper.call(path, row.getBinary(2));
                } else {
                    if (!open.containsKey(path)) {
                        open.put(path, files.create(path));
                    }
                    Files.write(path, (OutputStream) (flag ? open.get(path) : open.remove(path)), row.getBinary(2), !flag);
                }
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new RuntimeException(e);
        } finally {
            for (Object out : open.values()) {
                IOUtils.closeStream((OutputStream) out);
            }
        }
        return result;
    }
}
