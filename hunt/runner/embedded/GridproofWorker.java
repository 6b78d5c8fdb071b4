import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs one program many times in a warm JVM, and speaks the protocol that src/run/process/worker.rs
 * describes. Each case loads the program's classes anew, so no static field outlives it.
 *
 * <p>Arguments: CLASSES MAIN_CLASS [ITS_ARGUMENT] CPU_SECONDS STDIN STDOUT STDERR
 */
public final class GridproofWorker {
    private static final String NAME = "GridproofWorker";
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static File classes;
    private static volatile OutputStream[] outputs;
    private static volatile int exitCode;
    private static volatile boolean exited;

    private GridproofWorker() {}

    public static void main(String[] words) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream replies = System.out;
        classes = new File(words[0]);
        int streams = words.length - 3;
        long lastResort = Long.parseLong(words[streams - 1]) * 1_000_000_000;
        ThreadGroup threads = new ThreadGroup("main");
        // The end of the requests ends the worker, with an EOFException that nobody reads.
        while (true) {
            String[] arguments = readArguments(requests, Arrays.copyOfRange(words, 2, streams - 1));
            replies.println(0);
            long started = System.nanoTime();
            try (InputStream in = new BufferedInputStream(new FileInputStream(words[streams]));
                    OutputStream out = new FileOutputStream(words[streams + 1]);
                    OutputStream err = new FileOutputStream(words[streams + 2])) {
                outputs = new OutputStream[] {out, err};
                System.setIn(in);
                // Buffered as a new JVM's are, so that what is never flushed is lost here too.
                System.setOut(new PrintStream(new BufferedOutputStream(out), true));
                System.setErr(new PrintStream(new BufferedOutputStream(err), true));
                exitCode = 0;
                exited = false;
                new Thread(threads, () -> callMain(words[1], arguments), "main").start();
                for (Thread[] alive = new Thread[1]; threads.enumerate(alive) > 0; ) {
                    alive[0].join(1000);
                    // An endless loop must end even if gridproof itself was killed.
                    if (System.nanoTime() - started > lastResort) Runtime.getRuntime().halt(1);
                }
            }
            replies.println((exitCode << 8) + " " + (System.nanoTime() - started) / 1000 + " 0");
        }
    }

    private static String[] readArguments(DataInputStream requests, String[] first) throws IOException {
        byte[] bytes = new byte[requests.readInt()];
        requests.readFully(bytes);
        List<String> arguments = new ArrayList<>(Arrays.asList(first));
        arguments.addAll(Arrays.asList(new String(bytes, "UTF-8").split("\0", -1)));
        return arguments.subList(0, arguments.size() - 1).toArray(new String[0]);
    }

    /** Stands in for {@code System.exit}. Nothing that the program prints afterwards counts. */
    public static void exit(int code) {
        end(code);
        throw new Error("System.exit");
    }

    private static void end(int code) {
        if (!exited) {
            exited = true;
            exitCode = code & 0xFF;
            try {
                for (OutputStream output : outputs) output.close();
            } catch (IOException failed) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private static void callMain(String name, String[] arguments) {
        try {
            // Like `java`, this finds a `main` only if it is public.
            Method main = new Loader().loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (Throwable thrown) {
            (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
            end(1);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(NAME)) return GridproofWorker.class;
            try {
                byte[] bytes = CLASS_FILES.get(name);
                if (bytes == null) {
                    File file = new File(classes, name.replace('.', '/') + ".class");
                    bytes = redirectExit(Files.readAllBytes(file.toPath()));
                    CLASS_FILES.put(name, bytes);
                }
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
    }

    /** Adds this class to a class file's constant pool, and makes it the owner of {@code System.exit}. */
    private static byte[] redirectExit(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8);
        int[] starts = new int[count];
        int end = 10;
        for (int entry = 1; entry < count; entry++) {
            starts[entry] = end;
            int tag = bytes[end];
            // The digits are the lengths of the entries with tags 0 to 20. Tag 1 is text.
            end += "030559933555500435533".charAt(tag) - '0' + (tag == 1 ? file.getChar(end + 1) : 0);
            if (tag == 5 || tag == 6) entry++;
        }
        for (int start : starts) {
            // Tag 10 is a method: its class, then its name and type.
            if (bytes[start] == 10
                    && nameOf(file, starts, file.getChar(start + 1)).equals("java/lang/System")
                    && nameOf(file, starts, file.getChar(start + 3)).equals("exit")) {
                file.putChar(start + 1, (char) (count + 1));
            }
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, end);
        out.writeByte(1);
        out.writeUTF(NAME);
        out.writeByte(7);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }

    private static String nameOf(ByteBuffer file, int[] starts, int entry) throws IOException {
        int text = starts[file.getChar(starts[entry] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), "UTF-8");
    }
}
