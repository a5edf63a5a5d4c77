package rowsmith.host;

/** The numbers of the protocol, which docs/plugin-protocol.md describes. */
final class Wire {
    static final int VERSION = 1;
    static final int HEADER = 5;
    static final int LARGEST_FRAME = 1 << 30;

    static final byte OPEN = 'O', READY = 'Y', BATCH = 'B', RESULTS = 'R', PROGRESS = 'P', FAILURE = 'F';
    static final int KEEP_GOING = 1, WITH_RECORD = 2;

    static final byte NULL = 0, STRING = 1, BYTE = 2, SHORT = 3, INT = 4, LONG = 5, FLOAT = 6, DOUBLE = 7, DATE = 8,
            TIMESTAMP = 9, OBJECT = 10, DECIMAL = 11, BOOLEAN = 12, TIME = 13, BYTES = 14, MOMENT = 15;

    private Wire() {}
}
