import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;

/**
 * Runs one program many times in a warm JVM. src/process/worker.rs describes the protocol. Each case
 * loads the program's classes anew from the class path, so no static field outlives it.
 *
 * <p>The argument is the main class, or a jar whose manifest names it.
 */
public final class GridproofWorker {
    private static final String NAME = "GridproofWorker";
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static volatile OutputStream[] outputs;
    private static volatile int exitCode;
    private static volatile boolean exited;

    private GridproofWorker() {}

    public static void main(String[] words) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream replies = System.out;
        String mainClass = words[0].endsWith(".jar") ? mainClassOf(words[0]) : words[0];
        ThreadGroup threads = new ThreadGroup("main");
        replies.println(0);
        // The end of the requests ends the worker, with an EOFException that nobody reads.
        while (true) {
            String[] arguments = readArguments(requests);
            long started = System.nanoTime();
            try (InputStream in = new BufferedInputStream(new FileInputStream(System.getenv("GRIDPROOF_STDIN")));
                    OutputStream out = new FileOutputStream(System.getenv("GRIDPROOF_STDOUT"));
                    OutputStream err = new FileOutputStream(System.getenv("GRIDPROOF_STDERR"))) {
                outputs = new OutputStream[] {out, err};
                System.setIn(in);
                // Buffered as a new JVM's are, so that what is never flushed is lost here too.
                System.setOut(new PrintStream(new BufferedOutputStream(out), true));
                System.setErr(new PrintStream(new BufferedOutputStream(err), true));
                exitCode = 0;
                exited = false;
                new Thread(threads, () -> callMain(mainClass, arguments), "main").start();
                for (Thread[] alive = new Thread[1]; threads.enumerate(alive) > 0; ) {
                    alive[0].join();
                }
            }
            replies.println((exitCode << 8) + " " + (System.nanoTime() - started) / 1000 + " 0");
        }
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static String[] readArguments(DataInputStream requests) throws IOException {
        byte[] bytes = new byte[requests.readInt()];
        requests.readFully(bytes);
        String[] words = new String(bytes, "UTF-8").split("\0", -1);
        return Arrays.copyOf(words, words.length - 1);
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
            // Kotlin's library is slow to load, and only its `io` holds on to a run's streams.
            if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return Class.forName(name);
            try {
                byte[] bytes = CLASS_FILES.get(name);
                if (bytes == null) {
                    bytes = redirectExit(readClassFile(name));
                    CLASS_FILES.put(name, bytes);
                }
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
    }

    private static byte[] readClassFile(String name) throws IOException {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) throw new IOException("it is not on the class path");
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next = file.read(); next >= 0; next = file.read()) bytes.write(next);
            return bytes.toByteArray();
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
