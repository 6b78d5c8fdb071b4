/**
 * Reads a function's arguments as JSON, and prints its answer. This stands below the source, where
 * nothing can be imported. It is one class with no lambda, since a warm JVM loads it for each case.
 */
final class GridproofDriver {
    private final StringBuilder answer = new StringBuilder("\ngridproof answer: ");
    private final String input;
    private int at;

    private GridproofDriver(String input) {
        this.input = input;
    }

    public static void main(String[] words) throws Throwable {
        java.io.PrintStream out = System.out;
        java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
        byte[] block = new byte[4096];
        for (int length; (length = System.in.read(block)) > 0; ) bytes.write(block, 0, length);
        GridproofDriver driver = new GridproofDriver(bytes.toString("UTF-8"));
        driver.run();
        out.write(driver.answer.append('\n').toString().getBytes("UTF-8"));
        out.flush();
    }

    @SuppressWarnings("unchecked")
    private void run() throws Throwable {
        // The calls go here.
    }

    // region class
    private String[] names;
    private int call;

    /** Reads the line of names, and stops before the constructor's arguments. */
    private void beginCalls() {
        names = (String[]) read(0, String[].class);
        expect("[");
        expect("[");
        answer.append("[null");
    }

    private boolean nextCall() {
        expect("]");
        boolean hasMore = ++call < names.length;
        answer.append(hasMore ? ',' : ']');
        if (hasMore) expect("[");
        return hasMore;
    }

    private boolean callIs(String name) {
        return names[call].equals(name);
    }
    // endregion

    private RuntimeException misfit() {
        String rest = input.substring(at, Math.min(input.length(), at + 40)).split("\n", -1)[0];
        return new IllegalArgumentException("the input does not fit the parameter's type at: " + rest);
    }

    private void skipSeparators() {
        while (at < input.length() && (input.charAt(at) == ',' || input.charAt(at) <= ' ')) at++;
    }

    private boolean take(String word) {
        skipSeparators();
        boolean isNext = input.startsWith(word, at);
        if (isNext) at += word.length();
        return isNext;
    }

    private void expect(String word) {
        if (!take(word)) throw misfit();
    }

    /** Reads a value of the type {@code layers[layer]}. The elements of a list are the next layer. */
    private Object read(int layer, Class<?>... layers) {
        Class<?> type = layers[layer];
        if (type.isArray()) {
            java.util.List<Object> values = readList(0, type.getComponentType());
            Object array = java.lang.reflect.Array.newInstance(type.getComponentType(), values.size());
            for (int i = 0; i < values.size(); i++) java.lang.reflect.Array.set(array, i, values.get(i));
            return array;
        }
        if (layer + 1 < layers.length) return readList(layer + 1, layers);
        // region trees
        if (type == TreeNode.class) return readTree();
        // endregion
        // region lists
        if (type == ListNode.class) return readLinkedList();
        // endregion
        if (type == String.class) return readString();
        skipSeparators();
        int start = at;
        if (type == char.class || type == Character.class) {
            String text = readString();
            if (text.length() == 1) return text.charAt(0);
        } else if (type == boolean.class || type == Boolean.class) {
            if (take("true")) return true;
            if (take("false")) return false;
        } else {
            while (at < input.length() && "+-.eE0123456789".indexOf(input.charAt(at)) >= 0) at++;
            String digits = input.substring(start, at);
            try {
                if (type == int.class || type == Integer.class) return Integer.valueOf(digits);
                if (type == long.class || type == Long.class) return Long.valueOf(digits);
                if (type == double.class || type == Double.class) return Double.valueOf(digits);
                if (type == float.class || type == Float.class) return Float.valueOf(digits);
            } catch (NumberFormatException tooLarge) {
                // It is reported below, like any other value that does not fit.
            }
        }
        at = start;
        throw misfit();
    }

    private java.util.List<Object> readList(int layer, Class<?>... layers) {
        java.util.List<Object> values = new java.util.ArrayList<>();
        expect("[");
        while (!take("]")) values.add(read(layer, layers));
        return values;
    }

    private String readString() {
        StringBuilder text = new StringBuilder();
        expect("\"");
        for (char next; (next = input.charAt(at++)) != '"'; text.append(next)) {
            if (next != '\\') continue;
            next = input.charAt(at++);
            if (next == 'u') {
                next = (char) Integer.parseInt(input.substring(at, at + 4), 16);
                at += 4;
            } else if ("bfnrt".indexOf(next) >= 0) {
                next = "\b\f\n\r\t".charAt("bfnrt".indexOf(next));
            }
        }
        return text.toString();
    }

    /** Among nodes, {@code null} is the empty tree or list. */
    private void write(Object value, boolean isNodes) {
        // region trees
        if (value instanceof TreeNode) {
            write(levels((TreeNode) value), false);
            return;
        }
        // endregion
        // region lists
        if (value instanceof ListNode) value = values((ListNode) value);
        // endregion
        if (value == null) {
            answer.append(isNodes ? "[]" : "null");
        } else if (value instanceof Number || value instanceof Boolean) {
            answer.append(value);
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            answer.append('[');
            if (value instanceof Iterable) {
                for (Object element : (Iterable<?>) value) writeElement(element, isNodes);
            } else {
                int length = java.lang.reflect.Array.getLength(value);
                for (int i = 0; i < length; i++) writeElement(java.lang.reflect.Array.get(value, i), isNodes);
            }
            if (answer.charAt(answer.length() - 1) == ',') answer.setLength(answer.length() - 1);
            answer.append(']');
        } else {
            writeString(value.toString());
        }
    }

    private void writeElement(Object element, boolean isNodes) {
        write(element, isNodes);
        answer.append(',');
    }

    private void writeString(String text) {
        answer.append('"');
        for (char next : text.toCharArray()) {
            if (next == '"' || next == '\\') answer.append('\\');
            if (next < ' ') answer.append(String.format("\\u%04x", (int) next));
            else answer.append(next);
        }
        answer.append('"');
    }

    // region trees
    private TreeNode readTree() {
        expect("[");
        java.util.List<TreeNode> nodes = new java.util.ArrayList<>();
        // The root has place 0, and the children of the i-th node have places 2i + 1 and 2i + 2.
        for (int place = 0; !take("]"); place++) {
            if (take("null")) continue;
            TreeNode node = new TreeNode((int) read(0, int.class));
            if (place % 2 == 1) nodes.get(place / 2).left = node;
            else if (place > 0) nodes.get(place / 2 - 1).right = node;
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private static java.util.List<Object> levels(TreeNode root) {
        java.util.List<Object> values = new java.util.ArrayList<>();
        java.util.Set<TreeNode> seen = java.util.Collections.newSetFromMap(new java.util.IdentityHashMap<>());
        java.util.List<TreeNode> level = java.util.Collections.singletonList(root);
        // Subtrees may be shared, but only a cycle gives more levels than there are nodes.
        for (int depth = 0; !level.isEmpty(); depth++) {
            if (depth > seen.size()) throw new IllegalStateException("the tree that was returned has a cycle");
            java.util.List<TreeNode> below = new java.util.ArrayList<>();
            for (TreeNode node : level) {
                values.add(node == null ? null : (Object) node.val);
                if (node == null) continue;
                seen.add(node);
                below.add(node.left);
                below.add(node.right);
            }
            level = below;
        }
        while (values.get(values.size() - 1) == null) values.remove(values.size() - 1);
        return values;
    }
    // endregion

    // region lists
    private ListNode readLinkedList() {
        ListNode before = new ListNode(0);
        expect("[");
        for (ListNode last = before; !take("]"); last = last.next) last.next = new ListNode((int) read(0, int.class));
        return before.next;
    }

    private static java.util.List<Object> values(ListNode node) {
        java.util.List<Object> values = new java.util.ArrayList<>();
        java.util.Set<ListNode> seen = java.util.Collections.newSetFromMap(new java.util.IdentityHashMap<>());
        for (; node != null; node = node.next) {
            if (!seen.add(node)) throw new IllegalStateException("the list that was returned has a cycle");
            values.add(node.val);
        }
        return values;
    }
    // endregion
}

// region TreeNode
class TreeNode {
    int val;
    TreeNode left;
    TreeNode right;

    TreeNode() {}

    TreeNode(int val) {
        this.val = val;
    }

    TreeNode(int val, TreeNode left, TreeNode right) {
        this.val = val;
        this.left = left;
        this.right = right;
    }
}
// endregion

// region ListNode
class ListNode {
    int val;
    ListNode next;

    ListNode() {}

    ListNode(int val) {
        this.val = val;
    }

    ListNode(int val, ListNode next) {
        this.val = val;
        this.next = next;
    }
}
// endregion

// region Pair
/** LeetCode has JavaFX's class of this name. */
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    Pair(K key, V value) {
        super(key, value);
    }
}
// endregion
