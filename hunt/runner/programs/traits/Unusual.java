package study.week3;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

// 두 수의 합. public class Main { } was here once.
class Reader {
    static String line() throws IOException {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) {
            return in.readLine();
        }
    }
}

public class Unusual {
    static int count(int n) {
        return n == 0 ? 0 : 1 + count(n - 1);
    }

    public static void main(String[] arguments) throws IOException {
        System.out.println(count(Integer.parseInt(Reader.line())));
    }
}
