package rowsmith;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Bytes at any path that Spark can reach, which none of Spark's own sources gives by range. The driver compiles this
 * with Janino, which has no generics, no lambdas and no try with resources.
 */
public class Files implements UDF2, UDF3 {
    private SerializableConfiguration settings;

    public void register(SparkSession session) {
        settings = new SerializableConfiguration(session.sessionState().newHadoopConf());
        session.udf().register("rowsmith_get", (UDF3) this, DataTypes.BinaryType);
        session.udf().register("rowsmith_put", (UDF2) this, DataTypes.BinaryType);
    }

    public Dataset onePerPartition(SparkSession session, String lines) {
        List all = Arrays.asList((Object[]) lines.split("\n"));
        return session.createDataset(new JavaSparkContext(session.sparkContext()).parallelize(all, all.size()).rdd(), Encoders.STRING()).toDF();
    }

    private static Path pathOf(String path) {
        return path.startsWith("/") ? new Path("file", null, path) : new Path(path);
    }

    private FileSystem systemOf(String path) throws IOException {
        FileSystem system = pathOf(path).getFileSystem(settings.value());
        return system instanceof LocalFileSystem ? ((LocalFileSystem) system).getRaw() : system;
    }

    private static IOException trouble(String kind, Object path, Exception cause) {
        String why = cause instanceof FileNotFoundException && kind.equals("read") ? "there is no such file" : cause.getMessage();
        return new IOException("[rowsmith " + kind + "] " + path + ": " + why);
    }

    /** Reads a range. */
    public Object call(Object path, Object offset, Object length) throws IOException {
        byte[] data = new byte[((Number) length).intValue()];
        FSDataInputStream in = null;
        try {
            in = systemOf((String) path).open(pathOf((String) path));
            in.readFully(((Number) offset).longValue(), data);
        } catch (IOException e) {
            throw trouble("read", path, e);
        } finally {
            IOUtils.closeStream(in);
        }
        return data;
    }

    /** Writes a new file. */
    public Object call(Object path, Object data) throws IOException {
        store(new ByteArrayInputStream((byte[]) data), (String) path);
        return null;
    }

    private void store(InputStream in, String path) throws IOException {
        try {
            IOUtils.copyBytes(in, systemOf(path).create(pathOf(path)), 1 << 18, true);
        } catch (IOException e) {
            throw trouble("write", path, e);
        }
    }

    public void download(String path, Object offset, Object length, String local) throws IOException {
        IOUtils.copyBytes(new ByteArrayInputStream((byte[]) call(path, offset, length)), new FileOutputStream(local), 1 << 18, true);
    }

    public void upload(String local, String path) throws IOException {
        store(new FileInputStream(local), path);
    }

    /** Gives a line for each match: its size, or -1 for a folder, a blank and its path. */
    public String list(String pattern) throws IOException {
        FileStatus[] found = systemOf(pattern).globStatus(pathOf(pattern));
        StringBuilder lines = new StringBuilder();
        for (int i = 0; found != null && i < found.length; i++) {
            lines.append(found[i].isDirectory() ? -1L : found[i].getLen()).append(' ').append(found[i].getPath().toString()).append('\n');
        }
        return lines.toString();
    }

    public void replace(String from, String to) throws IOException {
        try {
            FileContext.getFileContext(pathOf(to).toUri(), settings.value()).rename(pathOf(from), pathOf(to), new Options.Rename[] {Options.Rename.OVERWRITE});
        } catch (UnsupportedFileSystemException e) {
            // This file system renames only onto nothing.
            FileSystem system = systemOf(to);
            Path old = pathOf(from + ".old");
            boolean moved = system.exists(pathOf(to)) && system.rename(pathOf(to), old);
            if (!system.rename(pathOf(from), pathOf(to))) {
                throw new IOException(moved && !system.rename(old, pathOf(to)) ? "the old file is now " + old : "it can't be replaced");
            }
            system.delete(old, false);
        }
    }

    public void remove(String path) throws IOException {
        systemOf(path).delete(pathOf(path), true);
    }
}
