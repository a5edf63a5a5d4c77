package rowsmith;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Bytes at any path that Spark can reach, which none of Spark's own sources gives by range. A path with no scheme is
 * opened directly: Hadoop would start a process for each new file, and make again a folder that has been removed.
 *
 * The driver compiles these classes with Janino, which has no generics, no lambdas and no try with resources.
 */
public class Files implements Serializable {
    private SerializableConfiguration settings;

    /** Comes before any path with a scheme. Each task then carries the settings. */
    public void configure(Configuration hadoop) {
        settings = new SerializableConfiguration(hadoop);
    }

    private FileSystem systemOf(String path) throws IOException {
        FileSystem system = new Path(path).getFileSystem(settings.value());
        return system instanceof LocalFileSystem ? ((LocalFileSystem) system).getRaw() : system;
    }

    /** Returns an error that rowsmith can find in a stack trace. */
    public static IOException trouble(String kind, String path, Exception cause) {
        String why = cause instanceof FileNotFoundException && kind.equals("read") ? "there is no such file" : cause.getMessage();
        return new IOException("[rowsmith " + kind + "] " + path + ": " + why);
    }

    public byte[] read(String path, long offset, int length) throws IOException {
        byte[] data = new byte[length];
        RandomAccessFile local = null;
        FSDataInputStream remote = null;
        try {
            if (new File(path).isAbsolute()) {
                local = new RandomAccessFile(path, "r");
                local.seek(offset);
                local.readFully(data);
            } else {
                remote = systemOf(path).open(new Path(path));
                remote.readFully(offset, data);
            }
        } catch (IOException e) {
            throw trouble("read", path, e);
        } finally {
            IOUtils.closeStream(local);
            IOUtils.closeStream(remote);
        }
        return data;
    }

    public OutputStream create(String path) throws IOException {
        try {
            if (new File(path).isAbsolute()) {
                return new FileOutputStream(path);
            }
            return systemOf(path).create(new Path(path));
        } catch (IOException e) {
            throw trouble("write", path, e);
        }
    }

    /** Adds to a file that create has given, and with last closes it. */
    public static void write(String path, OutputStream out, byte[] data, boolean last) throws IOException {
        try {
            out.write(data);
            if (last) {
                out.close();
            }
        } catch (IOException e) {
            throw trouble("write", path, e);
        }
    }

    public void download(String path, long offset, int length, String local) throws IOException {
        write(local, create(local), read(path, offset, length), true);
    }

    public void upload(String local, String path) throws IOException {
        IOUtils.copyBytes(new FileInputStream(local), create(path), 1 << 18, true);
    }

    /** Gives a line for each match, or each entry of a folder: its size, or -1 for a folder, a blank and its path. */
    public String list(String path, boolean entries) throws IOException {
        FileStatus[] found = entries ? systemOf(path).listStatus(new Path(path)) : systemOf(path).globStatus(new Path(path));
        StringBuilder lines = new StringBuilder();
        for (int i = 0; found != null && i < found.length; i++) {
            lines.append(found[i].isDirectory() ? -1L : found[i].getLen()).append(' ').append(found[i].getPath().toString()).append('\n');
        }
        return lines.toString();
    }

    public void move(String from, String to) throws IOException {
        if (!systemOf(to).rename(new Path(from), new Path(to))) {
            throw new IOException("can't rename " + from + " to " + to);
        }
    }

    /** Puts a file or a folder in another's place. If that takes two steps, the old one waits aside meanwhile. */
    public void replace(String from, String to, String aside) throws IOException {
        FileSystem system = systemOf(to);
        if (!system.exists(new Path(to))) {
            move(from, to);
            return;
        }
        try {
            if (!system.getFileStatus(new Path(to)).isDirectory()) {
                FileContext.getFileContext(new Path(to).toUri(), settings.value()).rename(new Path(from), new Path(to), new Options.Rename[] {Options.Rename.OVERWRITE});
                return;
            }
        } catch (UnsupportedFileSystemException e) {
            // This file system renames only onto nothing.
        }
        move(to, aside);
        try {
            move(from, to);
        } catch (IOException e) {
            throw system.exists(new Path(to)) || !system.rename(new Path(aside), new Path(to)) ? new IOException("the old one is now " + aside) : e;
        }
        remove(aside);
    }

    public void remove(String path) throws IOException {
        systemOf(path).delete(new Path(path), true);
    }
}
