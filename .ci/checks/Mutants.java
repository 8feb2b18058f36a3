// Runs the mutants that mutants.py appends to this file.

import java.io.*;
import java.util.*;

public class Mutants {
    static int turns;

    static boolean passes(String index, List<String> tests) throws ReflectiveOperationException {
        var solve = Class.forName("M" + index).getDeclaredMethod("solve", Scanner.class);
        try {
            for (String line : tests) {
                Scanner test = new Scanner(line);
                Integer answer = test.nextInt();
                turns = 0;
                if (!answer.equals(solve.invoke(null, test))) return false;
            }
            return true;
        } catch (java.lang.reflect.InvocationTargetException crash) {
            return false;
        }
    }

    public static void main(String[] indices) throws ReflectiveOperationException {
        List<String> tests = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        for (String index : indices) System.out.println(passes(index, tests) ? 1 : 0);
    }
}
