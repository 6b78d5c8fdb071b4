// Reads a function's arguments as JSON, and prints its answer. This stands above the source, so it
// includes little: each name that a header brings is one that the source cannot use for a global.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

// region TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int value = 0, TreeNode *l = nullptr, TreeNode *r = nullptr) : val(value), left(l), right(r) {}
};
// endregion
// region ListNode
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};
// endregion

namespace gridproof {
class Driver {
  public:
    Driver() {
        char block[4096];
        while (std::size_t length = std::fread(block, 1, sizeof block, stdin)) input.append(block, length);
        at = input.c_str();
    }

    template <class T> std::decay_t<T> next_argument() {
        std::decay_t<T> value{};
        read(value);
        return value;
    }

    template <class T> void add_answer(const T &value) { write(value); }

    void print_answer() {
        answer += '\n';
        std::fwrite(answer.data(), 1, answer.size(), stdout);
        std::fflush(stdout);
    }

    // region class
    // Reads the line of names, and stops before the constructor's arguments.
    void begin_calls() {
        read(names);
        expect("[");
        expect("[");
        answer += "[null";
    }

    bool next_call() {
        expect("]");
        bool has_more = ++call < names.size();
        answer += has_more ? ',' : ']';
        if (has_more) expect("[");
        return has_more;
    }

    bool call_is(const char *name) const { return names[call] == name; }
    // endregion

  private:
    template <bool condition> using If = std::enable_if_t<condition>;

    std::string input, answer = "\ngridproof answer: ";
    const char *at;
    // region class
    std::vector<std::string> names;
    std::size_t call = 0;
    // endregion

    [[noreturn]] static void fail(const std::string &message) {
        std::fprintf(stderr, "%s\n", message.c_str());
        std::exit(1);
    }

    [[noreturn]] void misfit() const {
        std::string rest(at);
        fail("the input does not fit the parameter's type at: " + rest.substr(0, rest.find('\n')).substr(0, 40));
    }

    void skip_separators() {
        while (*at == ',' || (*at > 0 && *at <= ' ')) at++;
    }

    bool take(const char *word) {
        skip_separators();
        const char *end = at;
        while (*word && *word == *end) word++, end++;
        if (!*word) at = end;
        return !*word;
    }

    void expect(const char *word) {
        if (!take(word)) misfit();
    }

    template <class T> If<std::is_integral<T>::value> read(T &value) {
        skip_separators();
        char *end;
        long long number = std::strtoll(at, &end, 10);
        value = static_cast<T>(number);
        if (end == at || *end == '.' || static_cast<long long>(value) != number) misfit();
        at = end;
    }

    template <class T> If<std::is_floating_point<T>::value> read(T &value) {
        skip_separators();
        char *end;
        value = static_cast<T>(std::strtod(at, &end));
        if (end == at) misfit();
        at = end;
    }

    void read(bool &value) {
        value = take("true");
        if (!value) expect("false");
    }

    void read(char &value) {
        const char *start = at;
        std::string text;
        read(text);
        value = text[0];
        if (text.size() == 1) return;
        at = start;
        skip_separators();
        misfit();
    }

    void read(std::string &value) {
        expect("\"");
        for (; *at != '"'; at++) {
            if (!*at) misfit();
            if (*at != '\\' || !at[1]) {
                value += *at;
            } else if (*++at == 'u') {
                // Only control characters need this form. Others come as UTF-8.
                std::string digits = input.substr(static_cast<std::size_t>(at - input.c_str()) + 1, 4);
                long code = std::strtol(digits.c_str(), nullptr, 16);
                if (code > 127) misfit();
                value += static_cast<char>(code);
                at += digits.size();
            } else {
                std::size_t letter = std::string("bfnrt").find(*at);
                value += letter == std::string::npos ? *at : "\b\f\n\r\t"[letter];
            }
        }
        at++;
    }

    template <class T> void read(std::vector<T> &values) {
        expect("[");
        while (!take("]")) values.push_back(next_argument<T>());
        // With no spare room, a sanitizer sees a step past the end.
        values.shrink_to_fit();
    }

    template <class T> If<std::is_integral<T>::value> write(T value) { answer += std::to_string(value); }

    template <class T> If<std::is_floating_point<T>::value> write(T real) {
        double value = static_cast<double>(real);
        char digits[32];
        std::snprintf(digits, sizeof digits, "%.15g", value);
        if (std::strtod(digits, nullptr) != value) std::snprintf(digits, sizeof digits, "%.17g", value);
        bool is_finite = value - value == 0;
        answer += is_finite ? digits : value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN";
    }

    void write(decltype(nullptr)) { answer += "null"; }
    void write(bool value) { answer += value ? "true" : "false"; }
    void write(char value) { write(std::string(1, value)); }
    void write(const char *value) { write(std::string(value)); }

    void write(const std::string &value) {
        answer += '"';
        for (char byte : value) {
            if (byte >= 0 && byte < ' ') {
                char escape[8];
                std::snprintf(escape, sizeof escape, "\\u%04x", byte);
                answer += escape;
                continue;
            }
            if (byte == '"' || byte == '\\') answer += '\\';
            answer += byte;
        }
        answer += '"';
    }

    template <class List> auto write(const List &values) -> decltype(void(values.begin())) {
        answer += '[';
        for (const typename List::value_type &value : values) {
            write(value);
            answer += ',';
        }
        close_list();
    }

    template <class A, class B> void write(const std::pair<A, B> &pair) {
        answer += '[';
        write(pair.first);
        answer += ',';
        write(pair.second);
        close_list();
    }

    void close_list() {
        if (answer.back() == ',') answer.pop_back();
        answer += ']';
    }

    // region trees
    template <class Node> auto read(Node *&root) -> decltype(void(root->left)) {
        expect("[");
        // The places that wait for a node, level by level.
        std::vector<Node **> places{&root};
        for (std::size_t next = 0; !take("]"); next++) {
            if (take("null")) continue;
            if (next >= places.size()) misfit();
            Node *node = *places[next] = new Node(next_argument<decltype(root->val)>());
            node->left = node->right = nullptr;
            places.push_back(&node->left);
            places.push_back(&node->right);
        }
    }

    template <class Node> auto write(Node *root) -> decltype(void(root->left)) {
        answer += '[';
        std::size_t end = answer.size();
        std::vector<Node *> nodes{root};
        for (std::size_t next = 0; next < nodes.size(); next++) {
            Node *node = nodes[next];
            if (!node) {
                answer += "null,";
                continue;
            }
            // No input has this many nodes.
            if (next > 12000000) fail("the tree that was returned has a cycle");
            write(node->val);
            end = answer.size();
            answer += ',';
            nodes.push_back(node->left);
            nodes.push_back(node->right);
        }
        answer.resize(end);
        close_list();
    }
    // endregion

    // region lists
    template <class Node> auto read(Node *&head) -> decltype(void(head->next)) {
        expect("[");
        Node **place = &head;
        for (; !take("]"); place = &(*place)->next) *place = new Node(next_argument<decltype(head->val)>());
        *place = nullptr;
    }

    template <class Node> auto write(Node *node) -> decltype(void(node->next)) {
        answer += '[';
        // In a cycle, a pointer that goes twice as fast comes round to the slow one.
        for (Node *fast = node; node; node = node->next) {
            fast = fast && fast->next ? fast->next->next : nullptr;
            if (fast && fast == node->next) fail("the list that was returned has a cycle");
            write(node->val);
            answer += ',';
        }
        close_list();
    }
    // endregion
};
}  // namespace gridproof
