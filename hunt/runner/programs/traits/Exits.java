import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

// Leaves by `System.exit`, from a thread of its own, and never resets `total`.
public class Exits {
    static long total;

    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        total += Integer.parseInt(in.readLine());
        in.close();
        while (total == -1) {
            Thread.onSpinWait();
        }
        new Thread(() -> {
            System.out.println(total);
            System.exit(total < 0 ? 3 : 0);
        }).start();
    }
}
