// Runs the mutants that mutants.py puts in place of the mark, each in a process that it may crash.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

int turns;

// MUTANTS

int main(int count, char **indices) {
    vector<string> tests;
    for (string line; getline(cin, line);) tests.push_back(line);
    for (int argument = 1; argument < count; argument++) {
        if (fork() == 0) {
            const rlimit no_core = {0, 0};
            setrlimit(RLIMIT_CORE, &no_core);
            close(STDERR_FILENO);
            for (const string &line : tests) {
                stringbuf test(line);
                cin.rdbuf(&test);
                int answer;
                cin >> answer;
                turns = 0;
                if (solvers[atoi(indices[argument])]() != answer) _exit(1);
            }
            _exit(0);
        }
        int status;
        wait(&status);
        cout << (status == 0) << endl;
    }
}
