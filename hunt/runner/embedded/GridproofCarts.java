import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Calls {@code solution} in the class that the first argument names, as the judge of carts does. */
final class GridproofCarts {
    private GridproofCarts() {}

    public static void main(String[] arguments) throws Throwable {
        int[][] maze = parse(new BufferedReader(new InputStreamReader(System.in)).readLine());
        Class<?> owner = Class.forName(arguments[0]);
        Method solution = owner.getDeclaredMethod("solution", int[][].class);
        solution.setAccessible(true);
        Object answer;
        try {
            Object instance = Modifier.isStatic(solution.getModifiers()) ? null : create(owner);
            answer = solution.invoke(instance, (Object) maze);
        } catch (InvocationTargetException thrown) {
            throw withoutWrapper(thrown.getCause());
        }
        try (FileOutputStream file = new FileOutputStream(System.getenv("GRIDPROOF_ANSWER"))) {
            file.write(String.valueOf(answer).getBytes("UTF-8"));
        }
    }

    private static Throwable withoutWrapper(Throwable thrown) {
        thrown.setStackTrace(
                Arrays.stream(thrown.getStackTrace())
                        .filter(frame -> !frame.getClassName().matches(".*\\.reflect\\..*|Gridproof.*"))
                        .toArray(StackTraceElement[]::new));
        return thrown;
    }

    private static Object create(Class<?> type) throws ReflectiveOperationException {
        // An inner class is made from an instance of the class around it.
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor =
                inner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(create(type.getEnclosingClass())) : constructor.newInstance();
    }

    private static int[][] parse(String json) {
        String[] rows = json.replace("[", "").replace(",", "").replace(" ", "").split("\\]");
        int[][] maze = new int[rows.length][rows[0].length()];
        for (int r = 0; r < rows.length; r++) {
            for (int c = 0; c < maze[r].length; c++) {
                maze[r][c] = rows[r].charAt(c) - '0';
            }
        }
        return maze;
    }
}
