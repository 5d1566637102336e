package mazegrade;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

/** Makes the calls that the grader asks for, with arguments of whatever types the method takes. */
final class Call {
    private static byte[] file;
    private static int place;
    private static Object[] latestArguments;

    /** Says that a value does not fit a type. */
    private static final class Misfit extends Exception {}

    /** With {@code givesBack}, each call's value is followed by what it left in its arguments. */
    static void makeAll(String owner, String method, boolean givesBack) throws ReflectiveOperationException, IOException {
        file = readAll(".mazegrade-calls");
        for (Object call : (List<?>) readValue()) {
            Watch.forgetSquares();
            give(invoke(Class.forName(owner), method, (List<?>) call));
            if (givesBack) give(latestArguments);
        }
    }

    private static void give(Object value) {
        StringBuilder json = new StringBuilder();
        Json.write(json, value, 0);
        boolean isHuge = Watch.values.length() + json.length() > Json.LONGEST;
        Watch.values.append(Watch.values.length() > 0 ? "," : "");
        Watch.values.append(isHuge ? "{\"<type>\":\"value\",\"<huge>\":true}" : json);
    }

    /** Of the methods with this name, calls the first whose parameters fit. */
    private static Object invoke(Class<?> owner, String name, List<?> values) throws ReflectiveOperationException {
        int fitting = 0;
        Method chosen = null;
        Object[] chosenArguments = null;
        for (Method method : owner.getDeclaredMethods()) {
            Type[] types = method.getGenericParameterTypes();
            if (!method.getName().equals(name) || types.length != values.size()) continue;
            Object[] arguments = new Object[types.length];
            int at = 0;
            try {
                for (; at < types.length; at++) arguments[at] = convert(values.get(at), types[at]);
                // The machine lists methods in no fixed order.
                if (chosen == null || method.toString().compareTo(chosen.toString()) > 0) {
                    chosen = method;
                    chosenArguments = arguments;
                }
            } catch (Misfit misfit) {
                fitting = Math.max(fitting, at);
            }
        }
        if (chosen == null) throw Watch.stop("refused", fitting + 1);
        Object object = Modifier.isStatic(chosen.getModifiers()) ? null : instanceOf(owner);
        chosen.setAccessible(true);
        Watch.at(0);
        latestArguments = chosenArguments;
        return chosen.invoke(object, chosenArguments);
    }

    static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == (isInner ? 1 : 0) && !Modifier.isAbstract(type.getModifiers())) {
                constructor.setAccessible(true);
                return isInner ? constructor.newInstance(instanceOf(type.getEnclosingClass())) : constructor.newInstance();
            }
        }
        throw Watch.stop("no_object", 0);
    }

    private static Object convert(Object value, Type type) throws Misfit, ReflectiveOperationException {
        if (type instanceof ParameterizedType) {
            Class<?> raw = (Class<?>) ((ParameterizedType) type).getRawType();
            boolean isArrayList = raw.isAssignableFrom(ArrayList.class);
            if (!isArrayList && !raw.isAssignableFrom(LinkedList.class)) throw new Misfit();
            Collection<Object> list = isArrayList ? new ArrayList<>() : new LinkedList<>();
            for (Object item : items(value)) list.add(convert(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
            return list;
        }
        if (type instanceof GenericArrayType || !(type instanceof Class)) throw new Misfit();
        Class<?> wanted = (Class<?>) type;
        if (wanted.isArray()) {
            List<?> items = items(value);
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) Array.set(array, at, convert(items.get(at), wanted.getComponentType()));
            return array;
        } else if (value instanceof Double) {
            return number((Double) value, wanted);
        } else if (value instanceof String && wanted == String.class) {
            return value;
        } else if (value instanceof String && (wanted == char.class || wanted == Character.class)) {
            if (((String) value).length() == 1) return ((String) value).charAt(0);
        } else if (value instanceof List && ((List<?>) value).size() == 2) {
            return square((List<?>) value, wanted);
        }
        throw new Misfit();
    }

    private static Object number(Double number, Class<?> wanted) throws Misfit {
        if (wanted == int.class || wanted == Integer.class) return number.intValue();
        if (wanted == long.class || wanted == Long.class) return number.longValue();
        if (wanted == short.class || wanted == Short.class) return number.shortValue();
        if (wanted == byte.class || wanted == Byte.class) return number.byteValue();
        if (wanted == boolean.class || wanted == Boolean.class) return number != 0;
        if (wanted == double.class || wanted == Double.class) return number;
        throw new Misfit();
    }

    /** An object of the student's own class for a square. */
    private static Object square(List<?> pair, Class<?> wanted) throws Misfit, ReflectiveOperationException {
        for (Constructor<?> constructor : wanted.getDeclaredConstructors()) {
            if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {int.class, int.class})) {
                constructor.setAccessible(true);
                return constructor.newInstance(convert(pair.get(0), int.class), convert(pair.get(1), int.class));
            }
        }
        throw new Misfit();
    }

    /** A text is also a list of its characters. */
    private static List<?> items(Object value) throws Misfit {
        if (value instanceof List) return (List<?>) value;
        if (!(value instanceof String)) throw new Misfit();
        List<String> letters = new ArrayList<>();
        // Interned, as a literal is, since students compare such strings with ==.
        for (char letter : ((String) value).toCharArray()) letters.add(String.valueOf(letter).intern());
        return letters;
    }

    private static Object readValue() throws IOException {
        String kind = readWord(), size = readWord();
        if (kind.equals("n")) return Double.valueOf(size);
        int length = Integer.parseInt(size);
        if (kind.equals("s")) {
            place += length + 1;
            return new String(file, place - length - 1, length, "UTF-8");
        }
        List<Object> items = new ArrayList<>();
        while (items.size() < length) items.add(readValue());
        return items;
    }

    private static String readWord() throws IOException {
        int start = place;
        while (place < file.length && file[place] != ' ') place++;
        return new String(file, start, place++ - start, "UTF-8");
    }

    private static byte[] readAll(String name) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        try (InputStream input = new FileInputStream(name)) {
            byte[] chunk = new byte[1 << 16];
            for (int count; (count = input.read(chunk)) > 0; ) all.write(chunk, 0, count);
        }
        return all.toByteArray();
    }
}
