package rowsmith;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ForkJoinPool;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.VoidFunction2;

/**
 * Cells from a database and to one, as the bytes of rowsmith's chunks. Spark's own JDBC source would give them its types,
 * and show the URL in its plans. This object travels inside the tasks, where nothing shows it.
 */
public class Jdbc implements Function, VoidFunction2 {
    private static final int CHUNK_BYTES = 192 << 10, CHUNK_ROWS = 2048, BATCH_BYTES = 1 << 20, BATCH_ROWS = 1024;

    private String driver, url;
    private final Properties properties = new Properties();
    private List setUp;
    /** The bytes that start a cell: a null, an integer, a double, a text and bytes. */
    private byte[] tags;

    private Files files;
    private String staging, getters, insert;
    private List arguments;
    private int fetchSize, blobSize, width;

    /** Returns whether the driver's class is there. */
    public boolean configure(String driver, String url, Map properties, List setUp, byte[] tags) {
        this.driver = driver;
        this.url = url;
        this.properties.putAll(properties);
        this.setUp = setUp;
        this.tags = tags;
        return Thread.currentThread().getContextClassLoader().getResource(driver.replace('.', '/') + ".class") != null;
    }

    private Connection connect() throws Exception {
        Class found = Class.forName(driver, true, Thread.currentThread().getContextClassLoader());
        Connection connection = ((Driver) found.newInstance()).connect(url, properties);
        try {
            connection.setAutoCommit(false);
            Statement statement = connection.createStatement();
            for (Object sql : setUp) {
                if (statement.execute((String) sql) && !statement.getResultSet().next()) {
                    throw new SQLException("the executors reach another server than this machine does");
                }
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    public void execute(String sql) throws Exception {
        Connection connection = connect();
        try {
            connection.createStatement().execute(sql);
            connection.commit();
        } finally {
            connection.close();
        }
    }

    /** Runs each query in a task, which stores its rows as blobs. Gives a line for each of those: its name, size and rows. */
    public String fetch(JavaSparkContext context, Files files, String staging, List queries, List arguments, String getters, int fetchSize, int blobSize) {
        this.files = files;
        this.staging = staging;
        this.arguments = arguments;
        this.getters = getters;
        this.fetchSize = fetchSize;
        this.blobSize = blobSize;
        return String.join("", (Iterable) context.parallelize(queries, queries.size()).map(this).collect());
    }

    public Object call(Object query) throws Exception {
        Connection connection = connect();
        try {
            PreparedStatement statement = connection.prepareStatement((String) query);
            for (int i = 0; i < arguments.size(); i++) {
                statement.setObject(i + 1, arguments.get(i));
            }
            statement.setFetchSize(fetchSize);
            String listed = store(statement.executeQuery());
            connection.close();
            return listed;
        } catch (Exception e) {
            // To close it, a driver might first read all the rows that are left.
            connection.abort(ForkJoinPool.commonPool());
            throw e;
        }
    }

    private String store(ResultSet result) throws IOException, SQLException {
        StringBuilder listed = new StringBuilder();
        ByteArrayOutputStream blob = new ByteArrayOutputStream(), chunk = new ByteArrayOutputStream();
        DataOutputStream cells = new DataOutputStream(chunk);
        for (boolean more = result.next(); more; blob.reset()) {
            long total = 0;
            for (; more && blob.size() < blobSize; chunk.reset()) {
                TaskContext.get().killTaskIfInterrupted();
                int rows = 0;
                for (; more && rows < CHUNK_ROWS && chunk.size() < CHUNK_BYTES; more = result.next()) {
                    for (int column = 1; column <= getters.length(); column++) {
                        writeCell(result, column, cells);
                    }
                    rows++;
                }
                blob.write(ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putLong((long) rows).putLong((long) chunk.size()).array());
                chunk.writeTo(blob);
                total += rows;
            }
            String name = "blob-" + UUID.randomUUID(), path = staging + "/" + name;
            Files.write(path, files.create(path), blob.toByteArray(), true);
            listed.append(name + " " + blob.size() + " " + total + "\n");
        }
        return listed.toString();
    }

    private void writeCell(ResultSet result, int column, DataOutputStream cells) throws IOException, SQLException {
        char getter = getters.charAt(column - 1);
        if (getter == 'l' || getter == 'd') {
            long bits = getter == 'l' ? result.getLong(column) : Double.doubleToRawLongBits(result.getDouble(column));
            cells.write(tags[result.wasNull() ? 0 : getter == 'l' ? 1 : 2]);
            if (!result.wasNull()) {
                cells.writeLong(Long.reverseBytes(bits));
            }
            return;
        }
        String text = getter == 's' ? result.getString(column) : null;
        byte[] bytes = getter != 's' ? result.getBytes(column) : text == null ? null : text.getBytes("UTF-8");
        cells.write(tags[bytes == null ? 0 : getter == 'b' ? 4 : 3]);
        if (bytes != null) {
            cells.writeInt(Integer.reverseBytes(bytes.length));
            cells.write(bytes);
        }
    }

    /** Readies it to take parcels, whose rows have so many cells. */
    public void insertWith(String insert, int width) {
        this.insert = insert;
        this.width = width;
    }

    /** Inserts a parcel's rows, each after the parcel's name and its own number. */
    public void call(Object parcel, Object data) throws Exception {
        Connection connection = connect();
        try {
            PreparedStatement statement = connection.prepareStatement(insert);
            ByteBuffer cells = ByteBuffer.wrap((byte[]) data).order(ByteOrder.LITTLE_ENDIAN);
            for (int row = 1, sent = 0; cells.hasRemaining(); row++) {
                statement.setString(1, (String) parcel);
                statement.setInt(2, row);
                for (int column = 0; column < width; column++) {
                    byte[] text = cells.get() == tags[0] ? null : new byte[cells.getInt()];
                    if (text != null) {
                        cells.get(text);
                    }
                    statement.setString(3 + column, text == null ? null : new String(text, "UTF-8"));
                }
                statement.addBatch();
                if (row % BATCH_ROWS == 0 || cells.position() - sent > BATCH_BYTES || !cells.hasRemaining()) {
                    statement.executeBatch();
                    sent = cells.position();
                }
            }
            connection.commit();
        } finally {
            connection.close();
        }
    }
}
